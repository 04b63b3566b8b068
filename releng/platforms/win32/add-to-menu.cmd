@echo off
rem Adds Covey to this user's Start menu, or with --remove takes it out.
setlocal
set "covey_home=%~dp0"
set "covey_link=%APPDATA%\Microsoft\Windows\Start Menu\Programs\Covey.lnk"
if "%~1"=="--remove" goto remove
powershell -NoProfile -Command "$link = (New-Object -ComObject WScript.Shell).CreateShortcut($env:covey_link); $link.TargetPath = $env:covey_home + 'covey-ide.cmd'; $link.IconLocation = $env:covey_home + 'covey.ico'; $link.WorkingDirectory = $env:USERPROFILE; $link.Save()"
exit /b %ERRORLEVEL%

:remove
if exist "%covey_link%" del "%covey_link%"
