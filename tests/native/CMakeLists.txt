# Programs that run the core under a sanitizer, without Python. .ci/run builds and runs them.
add_library(playout_examine OBJECT examine.cpp)
target_link_libraries(playout_examine PUBLIC playout_core)

add_executable(check check.cpp)
target_link_libraries(check PRIVATE playout_examine)

if(PLAYOUT_FUZZERS)
  add_executable(write_corpus write_corpus.cpp)
  target_link_libraries(write_corpus PRIVATE playout_examine)
  # The kernels stay without coverage, which would slow them and tell nothing about the parsers.
  target_compile_options(playout_core PRIVATE -fsanitize=fuzzer-no-link)
  foreach(parser position move spec)
    add_executable(fuzz_${parser} fuzz_${parser}.cpp)
    target_link_libraries(fuzz_${parser} PRIVATE playout_examine)
    target_link_options(fuzz_${parser} PRIVATE -fsanitize=fuzzer)
  endforeach()
endif()
