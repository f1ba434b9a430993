# An adapter leaves it to the game to link groundwork::groundwork, or another of the libraries, after it.
if(GW_CHIPMUNK)
    find_path(CHIPMUNK_INCLUDE_DIR chipmunk/chipmunk.h)
    find_library(CHIPMUNK_LIBRARY chipmunk)
endif()
if(GW_CHIPMUNK AND CHIPMUNK_INCLUDE_DIR AND CHIPMUNK_LIBRARY)
    gw_add_library(groundwork_chipmunk chipmunk chipmunk/bodies.c chipmunk/joints.c chipmunk/level.c
        chipmunk/mechanisms.c chipmunk/shapes.c chipmunk/space.c)
    target_include_directories(groundwork_chipmunk SYSTEM PUBLIC
        $<BUILD_INTERFACE:${CHIPMUNK_INCLUDE_DIR}>)
    target_link_libraries(groundwork_chipmunk PUBLIC ${CHIPMUNK_LIBRARY})
endif()

if(GW_BOX2D AND CMAKE_CXX_COMPILER)
    find_path(BOX2D_INCLUDE_DIR box2d/b2_api.h) # which 2.4.0 lacks
    find_library(BOX2D_LIBRARY box2d)
endif()
if(GW_BOX2D AND BOX2D_INCLUDE_DIR AND BOX2D_LIBRARY)
    gw_add_library(groundwork_box2d box2d box2d/joints.cpp box2d/level.cpp box2d/mechanisms.cpp)
    target_include_directories(groundwork_box2d SYSTEM PUBLIC $<BUILD_INTERFACE:${BOX2D_INCLUDE_DIR}>)
    target_link_libraries(groundwork_box2d PUBLIC ${BOX2D_LIBRARY})
endif()

# Both Box2Ds name their library and headers alike. To have both, keep 3.1 in a prefix of its own and
# give that as box2d_ROOT. Its successor has other joints and callbacks.
if(GW_BOX2D3)
    find_package(box2d 3.1 CONFIG QUIET)
endif()
if(GW_BOX2D3 AND box2d_FOUND AND box2d_VERSION VERSION_LESS 3.2)
    gw_add_library(groundwork_box2d3 box2d3 box2d3/bodies.c box2d3/joints.c box2d3/level.c
        box2d3/mechanisms.c box2d3/shapes.c)
    target_link_libraries(groundwork_box2d3 PUBLIC box2d::box2d)
endif()

if(GW_IMPORTERS)
    add_subdirectory(godot)
endif()
