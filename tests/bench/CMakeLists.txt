find_package(benchmark REQUIRED)
find_package(Boost REQUIRED)

# Only the peer is built for this processor. Phasescape's own code adapts to it when it runs.
add_library(odeint_peer STATIC odeint_peer.cpp)
target_link_libraries(odeint_peer PRIVATE Boost::headers)
target_compile_options(odeint_peer PRIVATE -O3 -march=native -ffp-contract=fast)

add_executable(bench_solvers solvers.cpp)
target_link_libraries(bench_solvers PRIVATE core_solvers odeint_peer benchmark::benchmark)

add_library(vector_peer STATIC vector_peer.cpp)
target_compile_options(vector_peer PRIVATE -O3 -march=native -ffp-contract=fast)

add_executable(bench_ensembles ensembles.cpp)
target_link_libraries(bench_ensembles PRIVATE core_solvers vector_peer)
set(heyoka_peer ${PROJECT_BINARY_DIR}/heyoka_peer)
target_compile_definitions(bench_ensembles PRIVATE HEYOKA_PEER="${heyoka_peer}")

# heyoka needs a newer compiler and brings its own LLVM and oneTBB, so its peer is a program apart. The empty
# library only gives the file a compile command, for lint.
add_library(heyoka_absent OBJECT heyoka_peer.cpp)
set(PHASESCAPE_HEYOKA "" CACHE PATH "A conda environment with heyoka, libboost-headers and gxx")
if(PHASESCAPE_HEYOKA)
  add_custom_command(
    OUTPUT ${heyoka_peer} DEPENDS heyoka_peer.cpp
    COMMAND ${PHASESCAPE_HEYOKA}/bin/g++ -std=c++23 -O2 -DNDEBUG -DHAS_HEYOKA -isystem ${PHASESCAPE_HEYOKA}/include
            ${CMAKE_CURRENT_SOURCE_DIR}/heyoka_peer.cpp -o ${heyoka_peer} -L${PHASESCAPE_HEYOKA}/lib
            -Wl,-rpath,${PHASESCAPE_HEYOKA}/lib -lheyoka -lboost_serialization -lfmt -lmp++ -lmpc -lmpfr -lgmp)
  add_custom_target(with_heyoka ALL DEPENDS ${heyoka_peer})
endif()

add_executable(bench_continuation continuation.cpp auto_peer.cpp)
target_include_directories(bench_continuation PRIVATE ..)
target_link_libraries(bench_continuation PRIVATE core_continuation)

add_executable(bench_surveys surveys.cpp)
target_link_libraries(bench_surveys PRIVATE core_surveys core_density core_invariants)

add_executable(bench_switching switching.cpp)
target_link_libraries(bench_switching PRIVATE core_switching)
target_compile_definitions(bench_switching PRIVATE PROJECT_FOLDER="${PROJECT_SOURCE_DIR}")

find_package(Qt6 REQUIRED COMPONENTS Test)
add_executable(bench_scenes scenes.cpp window.cpp commands.cpp memory.cpp samples.cpp)
target_link_libraries(bench_scenes PRIVATE app_window app_cli widgets_canvas Qt6::Test)
add_dependencies(bench_scenes phasescape)

add_executable(bench_export export.cpp)
target_link_libraries(bench_export PRIVATE app_window widgets_canvas Qt6::Test)

add_library(xpp_peer STATIC xpp_peer.cpp)
target_link_libraries(xpp_peer PRIVATE core_base)

add_executable(bench_xpp_examples xpp_examples.cpp)
target_link_libraries(bench_xpp_examples PRIVATE core_simulation xpp_peer)

add_executable(bench_xpp_speed xpp_speed.cpp)
target_link_libraries(bench_xpp_speed PRIVATE core_language xpp_peer)
target_compile_definitions(bench_xpp_speed PRIVATE PROGRAM="$<TARGET_FILE:phasescape>")
add_dependencies(bench_xpp_speed phasescape)

# tests/fuzz/run links these with libFuzzer. Here they are only kept compiling.
add_library(fuzz_readers OBJECT ../fuzz/parser.cpp ../fuzz/scene.cpp ../fuzz/tables.cpp)
target_link_libraries(fuzz_readers PRIVATE core_gaze core_switching)
add_executable(fuzz_state ../fuzz/state.cpp)
target_link_libraries(fuzz_state PRIVATE app_catalogue)

add_executable(bench_faces faces.cpp)
target_link_libraries(bench_faces PRIVATE app_catalogue core_recognition)

add_executable(bench_learning learning.cpp)
target_link_libraries(bench_learning PRIVATE app_catalogue core_learning)

add_executable(bench_recognition recognition.cpp)
target_link_libraries(bench_recognition PRIVATE app_catalogue core_recognition)

find_package(Eigen3 REQUIRED NO_MODULE)
add_executable(bench_gaze_fit gaze_fit.cpp)
target_link_libraries(bench_gaze_fit PRIVATE app_catalogue core_gaze Eigen3::Eigen)

add_executable(bench_gaze gaze.cpp)
target_link_libraries(bench_gaze PRIVATE app_catalogue)
target_compile_definitions(bench_gaze PRIVATE PROGRAM="$<TARGET_FILE:phasescape>")
add_dependencies(bench_gaze phasescape)

add_executable(bench_cortex cortex.cpp)
target_link_libraries(bench_cortex PRIVATE app_catalogue)
add_executable(bench_machines machines.cpp)
target_link_libraries(bench_machines PRIVATE core_machines)
add_executable(bench_fields fields.cpp)
target_link_libraries(bench_fields PRIVATE app_catalogue core_lattices core_filters)
add_executable(bench_synthesis synthesis.cpp)
target_link_libraries(bench_synthesis PRIVATE app_catalogue)
