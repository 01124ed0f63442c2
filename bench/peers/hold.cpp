// The hold model on std::priority_queue, with the same delays and tie rule as hold-virga.ts.
// Usage: hold PENDING EVENTS. Prints the CPU seconds of the loop and the final clock.
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <queue>

struct Event {
  double time;
  uint64_t order;
  int32_t owner;
  bool operator<(const Event& other) const {
    return time > other.time || (time == other.time && order > other.order);
  }
};

static uint32_t state[4] = {1, 2, 3, 4};

static uint32_t rotate(uint32_t word, int bits) { return word << bits | word >> (32 - bits); }

// xoshiro128**
static uint32_t bits() {
  const uint32_t result = rotate(state[1] * 5, 7) * 9, shifted = state[1] << 9;
  state[2] ^= state[0];
  state[3] ^= state[1];
  state[1] ^= state[2];
  state[0] ^= state[3];
  state[2] ^= shifted;
  state[3] = rotate(state[3], 11);
  return result;
}

// The ziggurat method, draw for draw as in src/kernel/random.ts.
static double edges[257];

static void layZiggurat() {
  const double area = 3.949659822581572e-3;
  edges[1] = 7.69711747013105;
  edges[0] = area / std::exp(-edges[1]);
  for (int i = 2; i < 256; i++) edges[i] = -std::log(area / edges[i - 1] + std::exp(-edges[i - 1]));
}

static double exponential() {
  const uint32_t word = bits(), layer = word & 255;
  const double x = ((word >> 11) * 0x1p32 + bits()) / 0x1p53 * edges[layer];
  if (x < edges[layer + 1]) return x;
  if (layer == 0) return edges[1] + exponential();
  const double high = bits() >> 5, low = bits() >> 6, floor = std::exp(-edges[layer]);
  const double height = floor + (high * 0x1p26 + low) / 0x1p53 * (std::exp(-edges[layer + 1]) - floor);
  return height < std::exp(-x) ? x : exponential();
}

int main(int, char** argv) {
  const long pending = std::atol(argv[1]), events = std::atol(argv[2]);
  layZiggurat();
  std::priority_queue<Event> queue;
  uint64_t order = 0;
  for (int32_t owner = 0; owner < pending; owner++) queue.push({exponential(), order++, owner});
  double now = 0;
  const std::clock_t start = std::clock();
  for (long done = 0; done < events; done++) {
    const Event event = queue.top();
    queue.pop();
    now = event.time;
    queue.push({now + exponential(), order++, event.owner});
  }
  std::printf("%.6f %.17g\n", double(std::clock() - start) / CLOCKS_PER_SEC, now);
}
