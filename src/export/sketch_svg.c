// Writes a sketch as SVG.
#include "base/color.h"
#include "base/number.h"
#include "export/sketch.h"

static void append_attribute(gw_buffer *buffer, const char *name, double value)
{
    gw_append_format(buffer, " %s=\"", name);
    gw_append_rounded(buffer, value, 2);
    gw_append_char(buffer, '"');
}

static void append_ink(gw_buffer *buffer, gw_ink ink)
{
    gw_append(buffer, ink.width > 0 ? " stroke=\"" : " fill=\"");
    gw_append_color(buffer, (gw_color){ink.color.r, ink.color.g, ink.color.b, 255});
    gw_append_char(buffer, '"');
    if (ink.width > 0) {
        append_attribute(buffer, "stroke-width", ink.width);
    }
    if (ink.color.a < 255) {
        append_attribute(buffer, ink.width > 0 ? "stroke-opacity" : "fill-opacity",
                         ink.color.a / 255.0);
    }
}

static void append_lines(gw_buffer *buffer, const gw_sketch *sketch, const gw_mark *mark)
{
    gw_append(buffer, "<path");
    append_ink(buffer, mark->ink);
    gw_append(buffer, " d=\"");
    for (int l = 0; l < mark->lines.count; l++) {
        gw_polyline line = sketch->lines.items[mark->lines.first + l];
        for (int i = 0; i < line.count; i++) {
            gw_append_char(buffer, i == 0 ? 'M' : ' ');
            gw_append_rounded(buffer, line.points[i].x, 2);
            gw_append_char(buffer, ',');
            gw_append_rounded(buffer, line.points[i].y, 2);
        }
        gw_append(buffer, line.closed ? "Z" : "");
    }
    gw_append(buffer, "\"/>\n");
}

static void append_circle(gw_buffer *buffer, const gw_mark *mark)
{
    gw_append(buffer, "<circle");
    append_ink(buffer, mark->ink);
    append_attribute(buffer, "cx", mark->at.x);
    append_attribute(buffer, "cy", mark->at.y);
    append_attribute(buffer, "r", mark->size);
    gw_append(buffer, "/>\n");
}

static void append_text(gw_buffer *buffer, const gw_mark *mark, gw_ink ink)
{
    gw_append(buffer, "<text");
    append_ink(buffer, ink);
    append_attribute(buffer, "x", mark->at.x);
    append_attribute(buffer, "y", mark->at.y);
    append_attribute(buffer, "font-size", mark->size);
    gw_append_char(buffer, '>');
    for (const char *c = mark->text; *c; c++) {
        if (*c == '<' || *c == '>' || *c == '&') {
            gw_append(buffer, *c == '<' ? "&lt;" : *c == '>' ? "&gt;" : "&amp;");
        } else {
            gw_append_char(buffer, *c);
        }
    }
    gw_append(buffer, "</text>\n");
}

void gw_append_sketch_svg(gw_buffer *buffer, const gw_sketch *sketch)
{
    gw_append_format(
        buffer,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
        "viewBox=\"0 0 %d %d\" fill=\"none\" stroke-linecap=\"round\" "
        "stroke-linejoin=\"round\" font-family=\"DejaVu Sans Mono,Menlo,monospace\">\n",
        sketch->width, sketch->height, sketch->width, sketch->height);
    for (int i = 0; i < sketch->marks.count; i++) {
        const gw_mark *mark = &sketch->marks.items[i];
        if (mark->kind == GW_MARK_LINES) {
            append_lines(buffer, sketch, mark);
        } else if (mark->kind == GW_MARK_CIRCLE) {
            append_circle(buffer, mark);
        } else {
            if (mark->ink.width > 0) {
                append_text(buffer, mark, (gw_ink){GW_HALO_COLOR, mark->ink.width});
            }
            append_text(buffer, mark, gw_filling(mark->ink.color));
        }
    }
    gw_append(buffer, "</svg>\n");
}
