// Bullet, as a peer.
#pragma once

#include <groundwork/character.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bullet_ground bullet_ground;

// One tree of all the colliders' triangles, which must outlive it.
bullet_ground *open_bullet_ground(const gw_chunk_collider *const *colliders, int count);
void close_bullet_ground(bullet_ground *ground);

// How much of the way is free for a sphere, or an upright capsule.
float bullet_sweep(bullet_ground *ground, gw_capsule capsule, gw_vec3 translation);

#ifdef __cplusplus
}
#endif
