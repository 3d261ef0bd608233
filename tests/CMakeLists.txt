find_package(GTest REQUIRED)

# One program for each folder of the core, linked to that folder's library alone.
file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/core core/*)
foreach(folder ${folders})
  file(GLOB sources CONFIGURE_DEPENDS core/${folder}/*.cpp)
  add_executable(test_${folder} ${sources})
  target_link_libraries(test_${folder} PRIVATE core_${folder} core_base GTest::gmock GTest::gtest_main)
  add_test(NAME core/${folder} COMMAND test_${folder})
endforeach()

# The code that other processors would be given.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  file(STRINGS /proc/cpuinfo features REGEX "^flags" LIMIT_COUNT 1)
  set(others sse2)
  if(features MATCHES " avx512f")
    list(APPEND others avx2)
  elseif(features MATCHES " avx2")
    list(APPEND others avx2-pairs)
  endif()
  foreach(instructions ${others})
    foreach(folder compiler solvers)
      add_test(NAME core/${folder}/${instructions} COMMAND test_${folder})
      set_property(TEST core/${folder}/${instructions} PROPERTY ENVIRONMENT PHASESCAPE_INSTRUCTIONS=${instructions})
    endforeach()
  endforeach()
endif()

find_package(Qt6 REQUIRED COMPONENTS Test)
file(GLOB sources CONFIGURE_DEPENDS widgets/*.cpp app/*.cpp)
add_executable(test_app ${sources})
target_link_libraries(test_app PRIVATE app_window widgets_canvas Qt6::OpenGLWidgets Qt6::Test GTest::gmock)
target_compile_definitions(test_app PRIVATE PROGRAM="$<TARGET_FILE:phasescape>")
add_dependencies(test_app phasescape)
set(display xvfb-run --auto-servernum "--server-args=-screen 0 1400x900x24")
add_test(NAME app/window COMMAND ${display} $<TARGET_FILE:test_app> --gtest_filter=Window*)
add_test(NAME app/opengl COMMAND ${display} $<TARGET_FILE:test_app> --gtest_filter=Window.ThePicture*:Window.TheScreen*)
set_property(TEST app/opengl PROPERTY ENVIRONMENT PHASESCAPE_OPENGL=1)
add_test(NAME app/catalogue COMMAND test_app -platform offscreen --gtest_filter=Catalogue*)
add_test(NAME app/rest COMMAND test_app -platform offscreen --gtest_filter=-Window*:Catalogue*:Surroundings*)

# The window on other people's computers: a small German laptop without OpenGL, and a screen at 200%.
set(locales ${CMAKE_CURRENT_BINARY_DIR}/locales)
file(MAKE_DIRECTORY ${locales})
add_custom_command(OUTPUT ${locales}/de_DE.UTF-8/LC_NUMERIC COMMAND localedef -i de_DE -f UTF-8 ${locales}/de_DE.UTF-8)
target_sources(test_app PRIVATE ${locales}/de_DE.UTF-8/LC_NUMERIC)
add_test(NAME app/laptop COMMAND xvfb-run --server-num=300 --auto-servernum "--server-args=-screen 0 1366x768x24 -extension GLX"
         env LC_ALL=de_DE.UTF-8 QT_XCB_GL_INTEGRATION=none $<TARGET_FILE:test_app> --gtest_filter=Surroundings*)
add_test(NAME app/scaled COMMAND xvfb-run --server-num=400 --auto-servernum "--server-args=-screen 0 2560x1440x24"
         env QT_SCALE_FACTOR=2 PHASESCAPE_OPENGL=1 $<TARGET_FILE:test_app> --gtest_filter=Surroundings*)
set_property(TEST app/laptop app/rest PROPERTY ENVIRONMENT LOCPATH=${locales})

# Tests spend their time in the libraries, so optimising them would only slow the build.
get_directory_property(programs BUILDSYSTEM_TARGETS)
set_property(TARGET ${programs} APPEND PROPERTY COMPILE_OPTIONS -O0)
set_property(TARGET ${programs} APPEND PROPERTY INCLUDE_DIRECTORIES ${CMAKE_CURRENT_SOURCE_DIR})
set_property(TARGET ${programs} APPEND PROPERTY COMPILE_DEFINITIONS PROJECT_FOLDER="${PROJECT_SOURCE_DIR}")
