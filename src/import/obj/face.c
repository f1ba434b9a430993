// Ear clipping. Unlike the kernel's triangulation it takes any face, even one that crosses itself,
// and keeps every corner; the limit on corners bounds its time.
#include "import/obj/face.h"

#include "base/array.h"

typedef struct face_ring {
    const gw_xyz *corners;
    gw_xyz normal;
    int next[GW_MOST_FACE_CORNERS];
} face_ring;

gw_xyz gw_face_normal(const gw_xyz *corners, int count)
{
    gw_xyz sum = {0};
    for (int i = 2; i < count; i++) {
        gw_xyz from = gw_sub3(corners[i - 1], corners[0]);
        sum = gw_add3(sum, gw_cross3(from, gw_sub3(corners[i], corners[0])));
    }
    return sum;
}

// Positive where the corners turn as the face does.
static double turn(const face_ring *ring, int a, int b, int c)
{
    const gw_xyz *at = ring->corners;
    return gw_dot3(ring->normal, gw_cross3(gw_sub3(at[b], at[a]), gw_sub3(at[c], at[a])));
}

static bool is_ear(const face_ring *ring, int a, int b, int c)
{
    if (turn(ring, a, b, c) <= 0) {
        return false;
    }
    for (int other = ring->next[c]; other != a; other = ring->next[other]) {
        double sides[] = {turn(ring, a, b, other), turn(ring, b, c, other),
                          turn(ring, c, a, other)};
        bool at_a_corner = (sides[0] == 0) + (sides[1] == 0) + (sides[2] == 0) > 1;
        if (sides[0] >= 0 && sides[1] >= 0 && sides[2] >= 0 && !at_a_corner) {
            return false;
        }
    }
    return true;
}

void gw_cut_face(const gw_xyz *corners, int count, int *triangles)
{
    face_ring ring;
    ring.corners = corners;
    ring.normal = gw_face_normal(corners, count);
    if (count < 3) {
        return;
    }
    for (int i = 0; i < count; i++) {
        ring.next[i] = gw_after(i, count);
    }
    bool has_no_ear = false; // it crosses itself, and the rest becomes a fan
    for (int a = 0, left = count, misses = 0; left > 2;) {
        int b = ring.next[a];
        int c = ring.next[b];
        if (has_no_ear || left == 3 || is_ear(&ring, a, b, c)) {
            *triangles++ = a;
            *triangles++ = b;
            *triangles++ = c;
            ring.next[a] = c;
            left--;
            misses = 0;
        } else {
            a = b;
            has_no_ear = ++misses > left;
        }
    }
}
