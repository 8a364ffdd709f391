#include "base/nnue/network.hpp"

#include <cstring>
#include <fstream>
#include <map>
#include <vector>

#include "base/errors.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"

namespace playout::nnue {
namespace {

constexpr std::string_view kMagic = "playout network ";
constexpr std::string_view kVersion = "1 ";
constexpr int kMostBytes = 1 << 20;  // more than any sound file has

// CRC-32, as in zlib.
constexpr auto kCrcOfByte = [] {
  std::array<uint32_t, 256> table{};
  for (uint32_t byte = 0; byte < 256; ++byte) {
    table[byte] = byte;
    for (int bit = 0; bit < 8; ++bit) table[byte] = table[byte] >> 1 ^ (table[byte] & 1) * 0xedb88320;
  }
  return table;
}();

class WeightsFile {
 public:
  // `sizes` are those of the layers, and the number of heads.
  WeightsFile(const std::string& path, const std::string& sizes) : path_(path), bytes_(kMostBytes) {
    std::ifstream file(path, std::ios::binary);
    if (!file) refuse("can't be opened");
    bytes_.resize(file.read(bytes_.data(), kMostBytes).gcount());
    expect(kMagic, "is damaged: its header is wrong");
    expect(kVersion, "has a format that this version of playout can't read");
    expect(sizes + '\n', "has layers of other sizes than this version of playout");
  }

  template <class Number>
  Number read() {
    static_assert(std::endian::native == std::endian::little);
    if (bytes_.size() - place_ < sizeof(Number)) refuse("is damaged: it ends too soon");
    Number number{};
    std::memcpy(&number, &bytes_[place_], sizeof number);
    place_ += sizeof number;
    return number;
  }

  template <class Weight, int In, int Out>
  void read(Layer<Weight, In, Out>& layer) {
    for (int index = 0; index < In * Out; ++index) layer.weight(index / Out, index % Out) = read<Weight>();
    for (int& bias : layer.biases) bias = read<int>();
  }

  void expect_end() {
    uint32_t crc = ~uint32_t{0};
    for (const char byte : std::span(bytes_).first(place_)) crc = kCrcOfByte[(crc ^ byte) & 255] ^ crc >> 8;
    if (read<uint32_t>() != ~crc || place_ != bytes_.size()) refuse("is damaged: its checksum is wrong");
  }

 private:
  void expect(std::string_view text, std::string_view fault) {
    for (const char letter : text) {
      if (read<char>() != letter) refuse(fault);
    }
  }

  [[noreturn]] void refuse(std::string_view fault) const {
    throw Error(cat("the engine's weights file ", path_, ' ', fault, "; install playout again to replace it"));
  }

  std::string path_;
  std::vector<char> bytes_;
  size_t place_ = 0;
};

template <int Width>
std::shared_ptr<const Network<Width>> read_network(const std::string& path, int words,
                                                   std::span<const int> bit_of_input) {
  WeightsFile file(path, cat(64 * words, ' ', Width, ' ', kHidden, ' ', kSecondHidden, ' ', kHeads));
  const auto network = std::make_shared<Network<Width>>();
  network->rows.resize(words);
  for (int input = 0; input < 64 * words; ++input) {
    const int bit = bit_of_input.empty() ? input : bit_of_input[input];
    network->rows[bit / 64][bit % 64] = file.read<Row<Width>>();
  }
  network->biases = file.read<Row<Width>>();
  for (Head<Width>& head : network->heads) {
    file.read(head.first);
    file.read(head.second);
    file.read(head.output);
  }
  file.expect_end();
  return network;
}

std::shared_ptr<const LinearNetwork> read_linear(const std::string& path, int inputs, int heads) {
  WeightsFile file(path, cat(inputs, ' ', heads));
  std::vector<double> weights;
  for (int head = 0; head < heads; ++head) {
    for (int input = 0; input < inputs; ++input)
      weights.push_back(file.read<std::int16_t>() * (1.0 / (1 << kLinearBits)));
    file.read<std::int16_t>();  // its bias, which is always 0
  }
  file.expect_end();
  return std::make_shared<const LinearNetwork>(inputs, std::move(weights));
}

struct Library {
  std::string folder;
  std::map<std::string, std::shared_ptr<const void>> by_path;
};

// Never destroyed, since a daemon thread may still search while the process exits.
Library& library() {
  static auto* const kept = new Library;
  return *kept;
}

template <class Loaded>
std::shared_ptr<const Loaded> load_once(std::string_view name, const auto& read) {
  const std::scoped_lock lock(process_mutex());
  const std::string path = cat(library().folder, '/', name, ".nnue");
  std::shared_ptr<const void>& network = library().by_path[path];
  if (!network) network = read(path);
  return std::static_pointer_cast<const Loaded>(network);
}

}  // namespace

void set_weights_folder(std::string folder) {
  const std::scoped_lock lock(process_mutex());
  library().folder = std::move(folder);
  library().by_path.clear();
}

template <int Width>
std::shared_ptr<const Network<Width>> load(std::string_view name, int words, std::span<const int> bit_of_input) {
  assert(words <= kMostWords);
  return load_once<Network<Width>>(
      name, [&](const std::string& path) { return read_network<Width>(path, words, bit_of_input); });
}

std::shared_ptr<const LinearNetwork> load_linear(std::string_view name, int inputs, int heads) {
  return load_once<LinearNetwork>(name, [&](const std::string& path) { return read_linear(path, inputs, heads); });
}

template std::shared_ptr<const Network<kNarrow>> load(std::string_view, int, std::span<const int>);
template std::shared_ptr<const Network<kWide>> load(std::string_view, int, std::span<const int>);

}  // namespace playout::nnue
