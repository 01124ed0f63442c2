// The bag on SimGrid: one actor for each core, which takes the next job whenever it is free.
// Usage: bag-simgrid TRACE HOSTS. Prints the makespan and the mean wait.
#include <cstdio>
#include <simgrid/s4u.hpp>
#include <string>
#include <vector>

namespace sg = simgrid::s4u;

int main(int argc, char** argv) {
  sg::Engine engine(&argc, argv);
  const double flops = 1e9;
  const int cores = 4;

  std::vector<double> runtimes;
  FILE* trace = std::fopen(argv[1], "r");
  for (double runtime; std::fscanf(trace, "%*f %*f %lf %*f %*f", &runtime) == 1;) runtimes.push_back(runtime);

  auto* zone = sg::create_empty_zone("fleet");
  std::vector<sg::Host*> hosts;
  for (int i = 0; i < std::stoi(argv[2]); i++) {
    hosts.push_back(zone->create_host("h" + std::to_string(i), flops)->set_core_count(cores)->seal());
  }
  zone->seal();

  size_t next = 0;
  double waited = 0;
  for (auto* host : hosts) {
    for (int core = 0; core < cores; core++) {
      sg::Actor::create("core", host, [&] {
        while (next < runtimes.size()) {
          waited += sg::Engine::get_clock();
          sg::this_actor::execute(runtimes[next++] * flops);
        }
      });
    }
  }
  engine.run();
  std::printf("%.9f %.9f\n", sg::Engine::get_clock(), waited / runtimes.size());
}
