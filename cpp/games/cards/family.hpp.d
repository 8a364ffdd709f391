/tmp/w/learned/cpp/games/cards/family.hpp.o: \
 /tmp/w/learned/cpp/base/nnue/forward_kernel.cpp \
 /tmp/w/learned/cpp/base/lanes/vectors.hpp \
 /tmp/w/learned/cpp/base/bits.hpp \
 /tmp/w/learned/cpp/base/lanes/target.hpp /tmp/w/learned/cpp/base/cpu.hpp \
 /tmp/w/learned/cpp/base/nnue/evaluator.hpp \
 /tmp/w/learned/cpp/base/nnue/network.hpp
