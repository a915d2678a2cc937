import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { CHANNELS } from '../app/model/ipc/channels';
import type { Bridge } from '../app/model/ipc/contract';

const bridge: Bridge = {
  isMac: process.platform === 'darwin',
  call: (name, argument) => ipcRenderer.invoke(CHANNELS.call, name, argument),
  drop: (files) =>
    ipcRenderer.invoke(
      CHANNELS.drop,
      files.map((file) => webUtils.getPathForFile(file as File)),
    ),
  listen: (listener) => void ipcRenderer.on(CHANNELS.event, (_, name: string, payload) => listener(name, payload)),
};

contextBridge.exposeInMainWorld('tare', bridge);
