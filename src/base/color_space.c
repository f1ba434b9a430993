// Each space is a transfer function to linear light, and a matrix to sRGB's primaries, as in CSS
// Color 4.
#include "base/color_space.h"

#include "base/array.h"
#include "base/text.h"

#include <math.h>

// A straight line up to `knee`, then ((value + offset) / (1 + offset)) to the power of `gamma`.
typedef struct transfer {
    double knee, slope, offset, gamma;
} transfer;

static const transfer linear_curve = {0, 1, 0, 1};
static const transfer srgb_curve = {0.04045, 12.92, 0.055, 2.4};
static const transfer adobe_curve = {0, 1, 0, 563.0 / 256};
static const transfer prophoto_curve = {1.0 / 32, 16, 0, 1.8};
static const transfer rec2020_curve = {0.0812429, 4.5, 0.0992968, 1 / 0.45};

// Worked out from the primaries and white points, with Bradford's adaptation from D50.
typedef double matrix[3][3];
static const matrix srgb = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
static const matrix p3 = {
    {1.22494, -0.22494, 0}, {-0.042057, 1.042057, 0}, {-0.019638, -0.078636, 1.098274}};
static const matrix adobe = {{1.398356, -0.398356, 0}, {0, 1, 0}, {0, -0.042929, 1.042929}};
static const matrix prophoto = {{2.034381, -0.727636, -0.306745},
                                {-0.228826, 1.231743, -0.002917},
                                {-0.008559, -0.153267, 1.161826}};
static const matrix rec2020 = {{1.660491, -0.587641, -0.07285},
                               {-0.12455, 1.1329, -0.008349},
                               {-0.018151, -0.100579, 1.11873}};
static const matrix xyz_d65 = {{3.24097, -1.537383, -0.498611},
                               {-0.969244, 1.875968, 0.041555},
                               {0.05563, -0.203977, 1.056972}};
static const matrix xyz_d50 = {{3.134136, -1.617386, -0.490662},
                               {-0.978795, 1.916254, 0.033443},
                               {0.071955, -0.228977, 1.405386}};

static const struct {
    const char *name;
    const transfer *curve;
    const matrix *to_srgb;
} spaces[] = {
    {"srgb", &srgb_curve, &srgb},          {"srgb-linear", &linear_curve, &srgb},
    {"display-p3", &srgb_curve, &p3},      {"display-p3-linear", &linear_curve, &p3},
    {"a98-rgb", &adobe_curve, &adobe},     {"prophoto-rgb", &prophoto_curve, &prophoto},
    {"rec2020", &rec2020_curve, &rec2020}, {"xyz", &linear_curve, &xyz_d65},
    {"xyz-d65", &linear_curve, &xyz_d65},  {"xyz-d50", &linear_curve, &xyz_d50},
};

// For an exponent under 4. Each of its binary digits stands for one more square root, which IEEE
// 754 rounds exactly, as it does not pow.
static double power(double base, double exponent)
{
    double result = 1;
    double factor = base * base;
    for (int digit = 0; digit < 48; digit++) {
        if (exponent >= 2) {
            result *= factor;
            exponent -= 2;
        }
        exponent *= 2;
        factor = sqrt(factor);
    }
    return result;
}

static double light_of(const transfer *curve, double value)
{
    double size = fabs(value);
    double light = size <= curve->knee
                       ? size / curve->slope
                       : power((size + curve->offset) / (1 + curve->offset), curve->gamma);
    return value < 0 ? -light : light;
}

// The margin sends a value that was given as a half, such as 127.5, up again.
static uint8_t srgb_byte(double light)
{
    if (!(light > 0) || light >= 1) {
        return light >= 1 ? 255 : 0;
    }
    const transfer *curve = &srgb_curve;
    double value = light * curve->slope <= curve->knee
                       ? light * curve->slope
                       : power(light, 1 / curve->gamma) * (1 + curve->offset) - curve->offset;
    return (uint8_t)(value * 255 + 0.5 + 1e-6);
}

gw_color gw_color_of_linear(const double light[3])
{
    return (gw_color){srgb_byte(light[0]), srgb_byte(light[1]), srgb_byte(light[2]), 255};
}

bool gw_color_in_space(const char *space, const double values[3], gw_color *color)
{
    for (int i = 0; i < GW_COUNT_OF(spaces); i++) {
        if (!gw_same_text(space, spaces[i].name)) {
            continue;
        }
        double light[3] = {0};
        for (int from = 0; from < 3; from++) {
            double part = light_of(spaces[i].curve, values[from]);
            for (int to = 0; to < 3; to++) {
                light[to] += (*spaces[i].to_srgb)[to][from] * part;
            }
        }
        *color = gw_color_of_linear(light);
        return true;
    }
    return false;
}
