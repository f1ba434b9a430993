// The modes are those of the W3C's Compositing and Blending, and three more. Aseprite works them in
// bytes, and fades from the normal result to the mode's in two steps as the backdrop turns opaque.
#include "import/aseprite/blend.h"

#include "base/array.h"
#include "math/vector.h"

#include <stdlib.h>

enum {
    NORMAL,
    MULTIPLY,
    SCREEN,
    OVERLAY,
    DARKEN,
    LIGHTEN,
    COLOR_DODGE,
    COLOR_BURN,
    HARD_LIGHT,
    SOFT_LIGHT,
    DIFFERENCE,
    EXCLUSION,
    HUE,
    SATURATION,
    COLOR,
    LUMINOSITY,
    ADDITION,
    SUBTRACT,
    DIVIDE,
};

static int screen(int back, int front)
{
    return back + front - gw_times_byte(back, front);
}

static int hard_light(int back, int front)
{
    return front < 128 ? gw_times_byte(back, 2 * front) : screen(back, 2 * front - 255);
}

static int divide(int back, int front)
{
    return back == 0 ? 0 : back >= front ? 255 : (back * 255 + front / 2) / front;
}

static int soft_light(int back, int front)
{
    double b = back / 255.0;
    double f = front / 255.0;
    double lit = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : sqrt(b);
    double result = f <= 0.5 ? b - (1 - 2 * f) * b * (1 - b) : b + (2 * f - 1) * (lit - b);
    return (int)(result * 255 + 0.5);
}

static int mix_channel(int mode, int back, int front)
{
    switch (mode) {
    case MULTIPLY:
        return gw_times_byte(back, front);
    case SCREEN:
        return screen(back, front);
    case OVERLAY:
        return hard_light(front,
                          back); // NOLINT(readability-suspicious-call-argument): by definition
    case DARKEN:
        return gw_min(back, front);
    case LIGHTEN:
        return gw_max(back, front);
    case COLOR_DODGE:
        return divide(back, 255 - front);
    case COLOR_BURN:
        return 255 - divide(255 - back, front);
    case HARD_LIGHT:
        return hard_light(back, front);
    case SOFT_LIGHT:
        return soft_light(back, front);
    case DIFFERENCE:
        return abs(back - front);
    case EXCLUSION:
        return back + front - 2 * gw_times_byte(back, front);
    case ADDITION:
        return gw_min(back + front, 255);
    case SUBTRACT:
        return gw_max(back - front, 0);
    default:
        return divide(back, front);
    }
}

typedef struct rgb {
    double of[3]; // from 0 to 1
} rgb;

static rgb rgb_of(gw_color color)
{
    return (rgb){{color.r / 255.0, color.g / 255.0, color.b / 255.0}};
}

static double least_of(rgb c)
{
    return gw_least(c.of[0], gw_least(c.of[1], c.of[2]));
}

static double most_of(rgb c)
{
    return gw_most(c.of[0], gw_most(c.of[1], c.of[2]));
}

static double luminosity_of(rgb c)
{
    return 0.3 * c.of[0] + 0.59 * c.of[1] + 0.11 * c.of[2];
}

static rgb with_saturation_of(rgb c, rgb model)
{
    double least = least_of(c);
    double range = most_of(c) - least;
    for (int i = 0; i < 3; i++) {
        c.of[i] = range > 0 ? (c.of[i] - least) * (most_of(model) - least_of(model)) / range : 0;
    }
    return c;
}

// What then leaves the range is drawn towards the grey of the same luminosity.
static rgb with_luminosity_of(rgb c, rgb model)
{
    double shift = luminosity_of(model) - luminosity_of(c);
    for (int i = 0; i < 3; i++) {
        c.of[i] += shift;
    }
    double grey = luminosity_of(c);
    double least = least_of(c);
    double most = most_of(c);
    for (int i = 0; i < 3; i++) {
        if (least < 0 && grey > least) {
            c.of[i] = grey + (c.of[i] - grey) * grey / (grey - least);
        }
        if (most > 1 && most > grey) {
            c.of[i] = grey + (c.of[i] - grey) * (1 - grey) / (most - grey);
        }
    }
    return c;
}

static uint8_t truncated(double share)
{
    return (uint8_t)(255 * gw_clamp(share, 0, 1));
}

// The mode's colour, with the source's alpha.
static gw_color mix(int mode, gw_color back, gw_color front)
{
    if (mode < HUE || mode > LUMINOSITY) {
        return (gw_color){(uint8_t)mix_channel(mode, back.r, front.r),
                          (uint8_t)mix_channel(mode, back.g, front.g),
                          (uint8_t)mix_channel(mode, back.b, front.b), front.a};
    }
    rgb b = rgb_of(back);
    rgb f = rgb_of(front);
    rgb c = mode == HUE          ? with_luminosity_of(with_saturation_of(f, b), b)
            : mode == SATURATION ? with_luminosity_of(with_saturation_of(b, f), b)
            : mode == COLOR      ? with_luminosity_of(f, b)
                                 : with_luminosity_of(b, f);
    return (gw_color){truncated(c.of[0]), truncated(c.of[1]), truncated(c.of[2]), front.a};
}

// The source's alpha holds its opacity already.
static gw_color over(gw_color back, gw_color front)
{
    if (back.a == 0 || front.a == 255) {
        return front;
    }
    int alpha = screen(back.a, front.a);
    return (gw_color){(uint8_t)(back.r + (front.r - back.r) * front.a / alpha),
                      (uint8_t)(back.g + (front.g - back.g) * front.a / alpha),
                      (uint8_t)(back.b + (front.b - back.b) * front.a / alpha), (uint8_t)alpha};
}

// The two have the same alpha.
static gw_color fade(gw_color from, gw_color to, int amount)
{
    return (gw_color){(uint8_t)(from.r + gw_times_byte(to.r - from.r, amount)),
                      (uint8_t)(from.g + gw_times_byte(to.g - from.g, amount)),
                      (uint8_t)(from.b + gw_times_byte(to.b - from.b, amount)), from.a};
}

static gw_color fade_twice(gw_color normal, gw_color blended, int back_alpha, int front_alpha)
{
    return fade(fade(normal, blended, back_alpha), blended, gw_times_byte(back_alpha, front_alpha));
}

void gw_blend_row(gw_color *backdrop, const gw_color *source, int count, int mode, int opacity)
{
    for (int i = 0; i < count; i++) {
        gw_color front = source[i];
        if (front.a == 0) {
            continue;
        }
        if (front.a == 255 && mode == NORMAL && opacity == 255) {
            backdrop[i] = front;
            continue;
        }
        gw_color back = backdrop[i];
        front.a = (uint8_t)gw_times_byte(front.a, opacity);
        backdrop[i] = over(back, front);
        if (mode != NORMAL && back.a > 0) {
            backdrop[i] =
                fade_twice(backdrop[i], over(back, mix(mode, back, front)), back.a, front.a);
        }
    }
}

// `over` is linear in the source's colour, so the fade may as well come first.
gw_color gw_bake_blend(gw_color backdrop, gw_color source, int mode, int opacity)
{
    source.a = (uint8_t)gw_times_byte(source.a, opacity);
    if (mode == NORMAL || source.a == 0) {
        return source;
    }
    return fade_twice(source, mix(mode, backdrop, source), backdrop.a, source.a);
}
