cmake_minimum_required(VERSION 3.24)
project(playout LANGUAGES CXX)

option(PLAYOUT_WERROR "Treat warnings as errors" OFF)
option(PLAYOUT_UNITY "Compile related files together, which halves a clean build" ON)
option(PLAYOUT_KERNELS "Build the vector kernels: AVX2 and AVX-512 on x86-64, and NEON on 64-bit Arm" ON)
option(PLAYOUT_EMULATE_AVX512 "Run the AVX-512 kernels through SIMDe, to test them on any AVX2 processor" OFF)
option(PLAYOUT_CHECKS "Build the programs in tests/native" OFF)
option(PLAYOUT_FUZZERS "Build the libFuzzer targets among them, which needs Clang" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Outside cards/play_kernel.cpp -O3 is no faster, and takes half as long again to compile.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

find_package(Threads REQUIRED)

add_library(playout_settings INTERFACE)
target_include_directories(playout_settings INTERFACE cpp)
target_link_libraries(playout_settings INTERFACE Threads::Threads)
# Without contraction, floating point gives one result on every processor.
target_compile_options(playout_settings INTERFACE -Wall -Wextra -Wpedantic -Wshadow -ffp-contract=off
                                                  $<$<BOOL:${PLAYOUT_WERROR}>:-Werror>)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS cpp/*.cpp)
list(FILTER core_sources EXCLUDE REGEX "/cpp/bindings/[^/]*$|_kernel\\.cpp$")
add_library(playout_core STATIC ${core_sources})
target_link_libraries(playout_core PUBLIC playout_settings)
set_target_properties(playout_core PROPERTIES UNITY_BUILD ${PLAYOUT_UNITY} UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS core_sources)
  string(REGEX MATCH ".*/cpp/(games/[^/]*|api/families|[^/]*)/" folder ${source})
  string(MAKE_C_IDENTIFIER ${CMAKE_MATCH_1} group)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()
# Units this large use up GCC's allowance for inlining before it comes to the searches' inner loops.
target_compile_options(playout_core PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=100>)

include(CheckCXXSymbolExists)
check_cxx_symbol_exists(__x86_64__ "" PLAYOUT_X86_64)
if(PLAYOUT_X86_64)
  # The one instruction beyond plain x86-64 that is taken for granted, as NumPy 2.4 does too.
  target_compile_options(playout_settings INTERFACE -mpopcnt)
  set(kernel_sets AVX2 AVX512)
else()
  check_cxx_symbol_exists(__AARCH64EL__ "" PLAYOUT_ARM64)
  if(PLAYOUT_ARM64)
    set(kernel_sets NEON)
  endif()
endif()

# Each kernel is compiled once for each instruction set, and picked at run time.
if(kernel_sets AND PLAYOUT_KERNELS)
  file(GLOB_RECURSE kernel_sources CONFIGURE_DEPENDS cpp/*_kernel.cpp)
  target_compile_definitions(playout_settings INTERFACE PLAYOUT_HAS_KERNELS)
  if(PLAYOUT_EMULATE_AVX512)
    target_compile_definitions(playout_settings INTERFACE PLAYOUT_EMULATE_AVX512)
  endif()
  foreach(set IN LISTS kernel_sets)
    add_library(playout_lanes_${set} OBJECT ${kernel_sources})
    target_link_libraries(playout_lanes_${set} PRIVATE playout_settings)
    target_compile_definitions(playout_lanes_${set} PRIVATE PLAYOUT_FOR_${set})
    # Vectors are passed only within a kernel, so how they would be passed to other code doesn't matter.
    target_compile_options(playout_lanes_${set} PRIVATE -Wno-psabi)
    target_sources(playout_core PRIVATE $<TARGET_OBJECTS:playout_lanes_${set}>)
  endforeach()
  if(PLAYOUT_X86_64)
    # This adds no instructions. Generic tuning would rebuild vector constants through scalar registers.
    target_compile_options(playout_lanes_AVX2 PRIVATE -mtune=znver2)
  endif()
  set_source_files_properties(cpp/games/cards/play_kernel.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
endif()

if(PLAYOUT_CHECKS)
  add_subdirectory(tests/native)
endif()

if(SKBUILD)
  find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
  find_package(pybind11 CONFIG REQUIRED)
  file(GLOB binding_sources CONFIGURE_DEPENDS cpp/bindings/*.cpp)
  pybind11_add_module(_core NO_EXTRAS ${binding_sources})
  target_link_libraries(_core PRIVATE playout_core)
  target_compile_definitions(_core PRIVATE PLAYOUT_VERSION="${SKBUILD_PROJECT_VERSION}")
  # Glue gains nothing from optimizing harder, and it is most of the build's time.
  target_compile_options(_core PRIVATE -O1)
  set_target_properties(_core PROPERTIES UNITY_BUILD ${PLAYOUT_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  install(TARGETS _core DESTINATION playout)
  # `playout games` prints from the manual's own pages.
  install(DIRECTORY docs/games/ DESTINATION playout/manual)
endif()
