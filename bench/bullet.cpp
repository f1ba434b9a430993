#include "bullet.h"

#include <btBulletCollisionCommon.h>

#include <memory>

struct bullet_ground {
    btTriangleIndexVertexArray triangles;
    std::unique_ptr<btBvhTriangleMeshShape> shape;
    btCollisionObject object;
};

bullet_ground *open_bullet_ground(const gw_chunk_collider *const *colliders, int count)
{
    auto *ground = new bullet_ground;
    for (int i = 0; i < count; i++) {
        btIndexedMesh part;
        part.m_numTriangles = colliders[i]->triangle_count;
        part.m_triangleIndexBase = reinterpret_cast<const unsigned char *>(colliders[i]->indices);
        part.m_triangleIndexStride = 3 * sizeof(uint32_t);
        part.m_numVertices = colliders[i]->point_count;
        part.m_vertexBase = reinterpret_cast<const unsigned char *>(colliders[i]->points);
        part.m_vertexStride = sizeof(gw_vec3);
        ground->triangles.addIndexedMesh(part);
    }
    ground->shape = std::make_unique<btBvhTriangleMeshShape>(&ground->triangles, true);
    ground->object.setCollisionShape(ground->shape.get());
    return ground;
}

void close_bullet_ground(bullet_ground *ground)
{
    delete ground;
}

float bullet_sweep(bullet_ground *ground, gw_capsule capsule, gw_vec3 translation)
{
    float height = capsule.to.y - capsule.from.y;
    btCapsuleShape upright(capsule.radius, height);
    btSphereShape sphere(capsule.radius);
    btVector3 from(capsule.from.x, capsule.from.y + height / 2, capsule.from.z);
    btVector3 to = from + btVector3(translation.x, translation.y, translation.z);
    btCollisionWorld::ClosestConvexResultCallback first(from, to);
    btCollisionWorld::objectQuerySingle(
        height > 0 ? static_cast<btConvexShape *>(&upright) : &sphere,
        btTransform(btQuaternion::getIdentity(), from),
        btTransform(btQuaternion::getIdentity(), to), &ground->object, ground->shape.get(),
        btTransform::getIdentity(), first, 0);
    return first.m_closestHitFraction;
}
