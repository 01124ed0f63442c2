import { defineConfig } from 'vitest/config';

export default defineConfig({
  define: { ENGINE_HASH: JSON.stringify('source') },
  test: {
    include: ['test/**/*.test.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    isolate: false,
    // The tests start hundreds of processes, and none needs the certificates that each would load.
    env: { NODE_EXTRA_CA_CERTS: '' },
    // Vitest would leave a core idle, which on two is half the machine.
    maxWorkers: '100%',
  },
});
