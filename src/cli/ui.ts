import type { AddressInfo } from 'node:net';
import { APP_FOLDER, LOOPBACK, serveApp } from '../node/app-server.ts';
import { INTERRUPTED, print, tell } from './terminal.ts';

export async function ui({ port }: { readonly port?: number }): Promise<void> {
  const server = await serveApp(port);
  // Ctrl+C is the usual way out, and needs no word.
  process.removeAllListeners('SIGINT').on('SIGINT', () => process.exit(INTERRUPTED));
  print(`http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`);
  tell(`Open that address in a browser; Ctrl+C stops. The app's files are in ${APP_FOLDER}`);
}
