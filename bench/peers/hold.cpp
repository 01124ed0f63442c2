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

static double exponential() {
  const double high = bits() >> 5, low = bits() >> 6;
  return -std::log(1 - (high * 0x1p26 + low) / 0x1p53);
}

int main(int, char** argv) {
  const long pending = std::atol(argv[1]), events = std::atol(argv[2]);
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
