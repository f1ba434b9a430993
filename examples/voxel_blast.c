// Shells a biome from above, as an artillery game would, and says what it would have to upload.
//
//     voxel_blast examples/biomes/hills.json
#include <groundwork/groundwork.h>

#include <inttypes.h>
#include <stdio.h>

// A game would call glBufferSubData for each range.
static int upload(gw_volume *volume, gw_error *error)
{
    gw_volume_uploads *uploads = gw_remesh_volume(volume, error);
    int vertices = 0;
    for (int i = 0; uploads && i < uploads->count; i++) {
        for (int r = 0; r < uploads->items[i]->vertex_range_count; r++) {
            vertices += uploads->items[i]->vertices[r].count;
        }
    }
    gw_free(uploads);
    return vertices;
}

int main(int argc, char **argv)
{
    gw_error error;
    gw_level *level = gw_load_level(argc > 1 ? argv[1] : "hills.json", NULL, &error);
    gw_volume *volume = level ? gw_make_volume(level, NULL, &error) : NULL;
    gw_free(level);
    if (!volume) {
        fprintf(stderr, "%s\n", error.text);
        return 1;
    }
    printf("the first frame uploads %d vertices\n", upload(volume, &error));

    gw_vec3 size = gw_volume_size(volume);
    for (int shell = 1; shell < 8; shell++) {
        gw_vec3 from = {size.x * (float)shell / 8, size.y, size.z / 2};
        gw_volume_hit hit;
        if (gw_cast_volume_ray(volume, from, (gw_vec3){from.x, 0, from.z}, &hit)) {
            gw_volume_report *report =
                gw_carve_volume(volume, (gw_capsule){hit.point, hit.point, 6}, &error);
            printf("shell %d: %d entities fall, and %d vertices are uploaded\n", shell,
                   report ? report->fallen_count : 0, upload(volume, &error));
            gw_free(report);
        }
    }
    printf("every player's checksum is %016" PRIx64 "\n", gw_volume_checksum(volume));
    gw_free(volume);
    return 0;
}
