// Mass and inertia. The mesh gives the volume, and the voxels say how the mass is spread in it:
// each counts for the share of it that its depth fills.
#include "volume/islands/grid.h"

// In cubic metres, so that a crumb does not upset an engine's solver.
#define LEAST_VOLUME 0.125

typedef struct moments {
    double volume, mass, first[3], second[3][3];
} moments;

// A voxel that the surface only grazes is made of what lies beside it. GW_NONE if nothing does.
static int material_in(const gw_island_grid *grid, int index)
{
    for (int side = 0; side < 7; side++) {
        int step = side == 0 ? 0 : gw_island_grid_stride(grid, side % 3) * (side > 3 ? 1 : -1);
        if (grid->density[index + step] >= GW_SOLID_DENSITY) {
            return grid->material[index + step];
        }
    }
    return GW_NONE;
}

static void add_voxel(moments *sum, gw_ijk at, double volume, double density)
{
    const double center[] = {at.x + 0.5, at.y + 0.5, at.z + 0.5};
    double mass = volume * density;
    sum->volume += volume;
    sum->mass += mass;
    for (int i = 0; i < 3; i++) {
        sum->first[i] += mass * center[i];
        for (int k = 0; k <= i; k++) {
            sum->second[i][k] += mass * center[i] * center[k];
        }
    }
}

// Without materials, every density is 1.
static moments sum_voxels(const gw_island_grid *grid, const gw_material *const *materials)
{
    moments sum = {0};
    for (int z = 1; z < grid->size.z - 1; z++) {
        for (int y = 1; y < grid->size.y - 1; y++) {
            for (int x = 1; x < grid->size.x - 1; x++) {
                int index = gw_island_grid_index(grid, (gw_ijk){x, y, z});
                double depth = (grid->density[index] + 0.5 - GW_SOLID_DENSITY) / GW_DENSITY_STEPS;
                int material = depth > -0.5 ? material_in(grid, index) : GW_NONE;
                if (material != GW_NONE) {
                    double density = materials ? materials[material]->density : 1;
                    add_voxel(&sum, (gw_ijk){x, y, z}, gw_least(0.5 + depth, 1), density);
                }
            }
        }
    }
    return sum;
}

// Jacobi's method: each step turns the axes about one of them, so that one product vanishes. The
// turns gather in the quaternion, whose last number is w.
static void diagonalize(double tensor[3][3], double rotation[4])
{
    for (int step = 0; step < 24; step++) {
        int axis = step % 3;
        int p = (step + 1) % 3;
        int q = (step + 2) % 3;
        double product = tensor[p][q];
        if (fabs(product) <= 1e-12 * (tensor[p][p] + tensor[q][q])) {
            continue;
        }
        double cotangent = (tensor[p][p] - tensor[q][q]) / (2 * product); // of twice the angle
        double tangent =
            copysign(1, cotangent) / (fabs(cotangent) + sqrt(cotangent * cotangent + 1));
        double cosine = 1 / sqrt(tangent * tangent + 1);
        double sine = tangent * cosine;
        double with_p = tensor[axis][p];
        double with_q = tensor[axis][q];
        tensor[p][p] += tangent * product;
        tensor[q][q] -= tangent * product;
        tensor[p][q] = tensor[q][p] = 0;
        tensor[axis][p] = tensor[p][axis] = cosine * with_p + sine * with_q;
        tensor[axis][q] = tensor[q][axis] = cosine * with_q - sine * with_p;

        double half_cosine = sqrt((1 + cosine) / 2);
        double half_sine = sine / (2 * half_cosine);
        const double old[] = {rotation[0], rotation[1], rotation[2], rotation[3]};
        rotation[axis] = old[axis] * half_cosine + old[3] * half_sine;
        rotation[p] = old[p] * half_cosine + old[q] * half_sine;
        rotation[q] = old[q] * half_cosine - old[p] * half_sine;
        rotation[3] = old[3] * half_cosine - old[axis] * half_sine;
    }
}

static gw_vec3 diagonal_of(double tensor[3][3])
{
    return gw_narrow((gw_xyz){tensor[0][0], tensor[1][1], tensor[2][2]});
}

static double in_whole_steps(double coordinate)
{
    return floor(coordinate * GW_CENTER_STEPS + 0.5) / GW_CENTER_STEPS;
}

gw_mass_spread gw_spread_of_mass(const gw_island_grid *grid, const gw_material *const *materials)
{
    moments sum = sum_voxels(grid, materials);
    gw_mass_spread spread = {.density = sum.mass / sum.volume};
    if (!(sum.mass > 1e-100 && sum.mass < 1e100)) {
        sum = sum_voxels(grid, NULL); // it still has a middle
    }
    double center[3];
    for (int i = 0; i < 3; i++) {
        center[i] = sum.first[i] / sum.mass;
        for (int k = 0; k <= i; k++) {
            spread.covariance[i][k] = spread.covariance[k][i] =
                sum.second[i][k] / sum.mass - center[i] * center[k];
        }
        // Sharing out the surface's voxels already widens a body by more than their own width
        // would. That width counts only for a crumb, which would otherwise have no inertia.
        spread.covariance[i][i] += 1.0 / 24 / sum.volume;
    }
    spread.center =
        (gw_xyz){in_whole_steps(center[0]), in_whole_steps(center[1]), in_whole_steps(center[2])};
    return spread;
}

static double enclosed_volume(const gw_volume_chunk *mesh)
{
    double sum = 0;
    for (int first = 0; first < 3 * mesh->triangle_count; first += 3) {
        gw_xyz corners[3];
        for (int k = 0; k < 3; k++) {
            int index = mesh->indices ? (int)mesh->indices[first + k] : first + k;
            corners[k] = gw_widen(mesh->vertices[index].position);
        }
        sum += gw_dot3(corners[0], gw_cross3(corners[1], corners[2]));
    }
    return sum / 6;
}

void gw_weigh_island(gw_island *island, const gw_mass_spread *spread)
{
    island->mass = spread->density * gw_most(enclosed_volume(island->mesh), LEAST_VOLUME);
    const double(*covariance)[3] = spread->covariance;
    double trace = covariance[0][0] + covariance[1][1] + covariance[2][2];
    double tensor[3][3];
    for (int i = 0; i < 3; i++) {
        for (int k = 0; k < 3; k++) {
            tensor[i][k] = island->mass * ((i == k ? trace : 0) - covariance[i][k]);
        }
    }
    island->inertia = diagonal_of(tensor);
    island->inertia_products = gw_narrow((gw_xyz){tensor[1][2], tensor[2][0], tensor[0][1]});
    double rotation[] = {0, 0, 0, 1};
    diagonalize(tensor, rotation);
    island->principal_inertia = diagonal_of(tensor);
    island->principal_rotation =
        (gw_quat){(float)rotation[0], (float)rotation[1], (float)rotation[2], (float)rotation[3]};
}
