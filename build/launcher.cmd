@echo off
rem The "tare" of the packaged app on Windows. Without the two dashes, Electron exits in silence on: npm:a@1 @2
"%~dp0..\Tare.exe" -- %*
