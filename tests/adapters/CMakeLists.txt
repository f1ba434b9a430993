# Each engine runs the same scenes and scenarios.
function(test_adapter name engine)
    add_executable(test_adapters_${name} scenarios.c breaking.c scenes.c ${engine})
    target_link_libraries(test_adapters_${name} PRIVATE groundwork_${name} test_support)
    add_test(NAME adapters_${name} COMMAND test_adapters_${name})
endfunction()

function(test_jumps name agent)
    add_executable(test_adapters_${name}_jumps jumps.c ${agent})
    target_link_libraries(test_adapters_${name}_jumps PRIVATE groundwork_${name} test_support)
    add_test(NAME adapters_${name}_jumps COMMAND test_adapters_${name}_jumps)
endfunction()

function(test_example name example)
    add_executable(${name}_reload ${PROJECT_SOURCE_DIR}/examples/${example})
    target_link_libraries(${name}_reload PRIVATE groundwork_${name} groundwork)
    add_test(NAME examples_${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/reload.sh
        $<TARGET_FILE:${name}_reload> ${PROJECT_SOURCE_DIR}/examples/levels)
endfunction()

function(test_intake name source)
    add_executable(${name}_intake ${source})
    target_link_libraries(${name}_intake PRIVATE groundwork_${name} groundwork)
    file(GLOB example_levels ${PROJECT_SOURCE_DIR}/examples/levels/*.*)
    add_test(NAME adapters_${name}_intake COMMAND ${name}_intake ${example_levels})
endfunction()

if(TARGET groundwork_chipmunk)
    test_adapter(chipmunk chipmunk_engine.c)
    test_jumps(chipmunk chipmunk_agent.c)
    test_example(chipmunk chipmunk_reload.c)
    add_executable(chipmunk_blast ${PROJECT_SOURCE_DIR}/examples/chipmunk_blast.c)
    target_link_libraries(chipmunk_blast PRIVATE groundwork_chipmunk groundwork)
    # The manual's test builds and runs this one; here it is only compiled, so that it is linted.
    add_library(tutorial_game OBJECT ${PROJECT_SOURCE_DIR}/examples/tutorial/game.c)
    target_link_libraries(tutorial_game PRIVATE groundwork_chipmunk)
    add_test(NAME examples_chipmunk_blast
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/blast.sh $<TARGET_FILE:chipmunk_blast>)
endif()
if(TARGET groundwork_box2d)
    test_adapter(box2d box2d_engine.cpp)
    test_jumps(box2d box2d_agent.cpp)
    test_example(box2d box2d_reload.cpp)
    test_intake(box2d box2d_intake.cpp)

    # The header itself refuses Box2D 2.4.0, for which a stand-in does here.
    file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/old/box2d/box2d.h "#define B2_WORLD_H\n")
    add_test(NAME adapters_box2d_version COMMAND ${CMAKE_CXX_COMPILER} -E -x c++
        -I${CMAKE_CURRENT_BINARY_DIR}/old ${PROJECT_SOURCE_DIR}/include/groundwork/box2d.h)
    set_tests_properties(adapters_box2d_version PROPERTIES
        PASS_REGULAR_EXPRESSION "error[^\n]*needs Box2D 2.4.1")
endif()
if(TARGET groundwork_box2d3)
    test_adapter(box2d3 box2d3_engine.c)
    test_intake(box2d3 box2d3_intake.c)
endif()
