# Each engine runs the same scenarios, and its example.
function(test_adapter name engine example)
    add_executable(test_adapters_${name} scenarios.c ${engine})
    target_link_libraries(test_adapters_${name} PRIVATE groundwork_${name} test_support)
    add_test(NAME adapters_${name} COMMAND test_adapters_${name})

    add_executable(${name}_reload ${PROJECT_SOURCE_DIR}/examples/${example})
    target_link_libraries(${name}_reload PRIVATE groundwork_${name} groundwork)
    add_test(NAME examples_${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/reload.sh
        $<TARGET_FILE:${name}_reload> ${PROJECT_SOURCE_DIR}/examples/levels)
endfunction()

if(TARGET groundwork_chipmunk)
    test_adapter(chipmunk chipmunk_engine.c chipmunk_reload.c)
endif()
if(TARGET groundwork_box2d)
    test_adapter(box2d box2d_engine.cpp box2d_reload.cpp)
    add_executable(box2d_intake box2d_intake.cpp)
    target_link_libraries(box2d_intake PRIVATE groundwork_box2d groundwork)
    file(GLOB example_levels ${PROJECT_SOURCE_DIR}/examples/levels/*.*)
    add_test(NAME adapters_box2d_intake COMMAND box2d_intake ${example_levels})
endif()
