add_executable(groundwork_fuzzer $<TARGET_OBJECTS:fuzz_entry>)
target_link_libraries(groundwork_fuzzer PRIVATE fuzz_targets)
target_link_options(groundwork_fuzzer PRIVATE -fsanitize=fuzzer)
