find_package(GTest REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(unit-tests ${sources})
target_compile_options(unit-tests PRIVATE -O0)
target_link_libraries(unit-tests PRIVATE orchestrator GTest::gmock_main LibArchive::LibArchive)
target_precompile_headers(unit-tests PRIVATE <filesystem> <map> <random> <gmock/gmock.h>)
add_test(NAME unit-tests COMMAND unit-tests)

add_library(stand-in-libcuda SHARED stand_in/libcuda.cpp)
target_compile_options(stand-in-libcuda PRIVATE -O0)
target_link_libraries(stand-in-libcuda PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
set_target_properties(stand-in-libcuda PROPERTIES OUTPUT_NAME cuda SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY stand-in)
