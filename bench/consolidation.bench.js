// A day of each consolidation preset, as a whole process.
import { resolve } from 'node:path';

const DESKTOP_DAYS = 2;

export default function (bench) {
  const desktops = bench.median(3, () => bench.run('desktops'));
  bench.atMost(
    'desktops with demand each second, for each simulated day',
    bench.units(desktops) / DESKTOP_DAYS,
    2,
    'units',
  );

  if (!process.env.VIRGA_DATA) {
    bench.skip('the PlanetLab day', 'set VIRGA_DATA to a folder with planetlab/20110303.tar.gz');
    return;
  }
  const trace = resolve(process.env.VIRGA_DATA, 'planetlab', '20110303.tar.gz');
  const day = bench.medianInUnits(() => bench.run('planetlab', '--set', `vms.trace=${trace}`));
  bench.note(`${day.metrics.energy.toFixed(1)} kWh and ${day.metrics.migrations} migrations`);
  bench.atMost('the PlanetLab day with threshold', day.units, 1, 'units');
  bench.atMost('its memory', day.megabytes, 150, 'MB');
}
