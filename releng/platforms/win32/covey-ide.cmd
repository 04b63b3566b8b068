@echo off
rem Opens the IDE. The console closes at once, unless it has a problem to show.
call "%~dp0covey.cmd" ide %*
if not errorlevel 1 exit /b 0
pause
exit /b 2
