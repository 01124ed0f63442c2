/** `virga ui`. */
import type { AddressInfo } from 'node:net';
import { type Command, InvalidArgumentError } from 'commander';
import { print, tell } from './terminal.ts';

function portOf(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('Give a port up to 65535, or 0 for any that is free.');
}

export function addUi(program: Command): void {
  program
    .command('ui')
    .description('serve the web app on this machine')
    .option('--port <n>', 'the port (default: 8474, or a free one if that is taken)', portOf)
    .action(async ({ port }: { port?: number }) => {
      const { APP_FOLDER, LOOPBACK, serveApp } = await import('../node/app-server.ts');
      const server = await serveApp(port);
      // There are no runs here to speak of.
      process.removeAllListeners('SIGINT').on('SIGINT', () => process.exit(130));
      print(`http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`);
      tell(`Open that address in a browser; Ctrl+C stops. The app's files are in ${APP_FOLDER}`);
    });
}
