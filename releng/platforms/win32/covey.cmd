@echo off
rem Opens the IDE, or runs a command.
rem   JAVA_HOME    the Java to try first
rem   COVEY_OPTS   options for Java
rem   COVEY_CACHE  the folder for what makes Covey start sooner, or "off"
rem Paths may hold brackets and ampersands, so they are always quoted and no block expands one.
setlocal DisableDelayedExpansion
set "covey_home=%~dp0"
if not exist "%covey_home%covey.jar" goto incomplete

set "covey_jvm="
set "covey_try=%covey_home%jre"
call :take_java
set "covey_try=%JAVA_HOME%"
if defined covey_try set "covey_try=%JAVA_HOME:"=%"
if defined covey_try call :take_java
for %%j in (java.exe) do set "covey_try=%%~dp$PATH:j.."
if not "%covey_try%"==".." call :take_java
for %%v in ("Eclipse Adoptium" Java Microsoft Zulu "Amazon Corretto" BellSoft) do call :take_vendor %%v
if not defined covey_jvm call :ask_java
if not defined covey_jvm goto no_java

rem Standard output belongs to the command, and Java would put its warnings there.
set "covey_common=-XX:+UseSerialGC -XX:+DisplayVMOutputToStderr -Xlog:disable -Xlog:all=warning,cds*=off:stderr --enable-native-access=ALL-UNNAMED"
set "covey_archive="
set "covey_sharing="
if /i not "%COVEY_CACHE%"=="off" call :find_archive
if "%~1"=="--prepare" goto prepare
if defined covey_archive call :use_archive

if "%~1"=="" goto ide
if "%~1"=="ide" goto ide
rem These end before the optimising compiler would pay.
for %%c in (import export --help --version) do if "%~1"=="%%c" set "covey_common=%covey_common% -XX:TieredStopAtLevel=1"

rem Z3 unpacks its libraries, and Windows lets no process delete those that it has loaded.
:scratch
set "covey_scratch=%TEMP%\covey-%RANDOM%"
mkdir "%covey_scratch%" 2>nul
if errorlevel 1 if exist "%covey_scratch%" goto scratch

rem Covey writes UTF-8.
set "covey_page="
for /f "tokens=2 delims=:." %%p in ('chcp ^<nul') do set "covey_page=%%p"
if defined covey_page chcp 65001 <nul >nul
"%covey_jvm%\bin\java.exe" %covey_common% %covey_sharing% "-Djava.io.tmpdir=%covey_scratch%" %COVEY_OPTS% -cp "%covey_home%covey.jar" org.covey.cli.Main %*
set "covey_status=%ERRORLEVEL%"
if defined covey_page chcp %covey_page% <nul >nul
rmdir /s /q "%covey_scratch%" 2>nul
exit /b %covey_status%

:ide
set "covey_files="
:next_file
shift
if "%~1"=="" goto open_ide
set covey_files=%covey_files% "%~1"
goto next_file
:open_ide
pushd "%covey_home%plugins"
for %%l in (org.eclipse.equinox.launcher_*.jar) do set "covey_launcher=%covey_home%plugins\%%l"
popd
rem Compiling all that runs at the start only slows it, so the optimiser waits for hotter code.
rem With less room for new objects, a collection would interrupt most edits of a large model.
set "covey_common=%covey_common% -Xms512m -XX:NewSize=256m -XX:Tier4InvocationThreshold=100000 -XX:Tier4MinInvocationThreshold=10000 -XX:Tier4CompileThreshold=300000 -XX:Tier4BackEdgeThreshold=400000"
start "Covey" "%covey_jvm%\bin\javaw.exe" %covey_common% -Dfile.encoding=UTF-8 "-Dcovey.worker.classpath=%covey_home%covey.jar" "-Dcovey.worker.archive=%covey_archive%" %COVEY_OPTS% -jar "%covey_launcher%" %covey_files%
exit /b 0

:prepare
if not defined covey_archive exit /b 0
"%covey_jvm%\bin\java.exe" -cp "%covey_home%covey.jar" org.covey.cli.ClassArchive "%covey_archive%" --wait
exit /b %ERRORLEVEL%

:incomplete
echo covey: covey.jar is not beside this script. Unpack the whole archive, and put its folder on PATH rather than copy or link the script. 1>&2
exit /b 2

:no_java
echo covey: found no Java 17 or newer for x86_64. Install one from https://adoptium.net, or set JAVA_HOME to its folder. 1>&2
exit /b 2

:take_vendor
if not exist "%ProgramFiles%\%~1" exit /b
pushd "%ProgramFiles%\%~1"
for /d %%j in (*) do (
  set "covey_try=%%~fj"
  call :take_java
)
popd
exit /b

rem A version manager puts a stand-in on the path, and only running it tells where its Java is.
:ask_java
set "covey_try="
for /f "tokens=1,2,*" %%a in ('java -XshowSettings:properties -version 2^>^&1') do if "%%a"=="java.home" set "covey_try=%%c"
if defined covey_try call :take_java
exit /b

rem Takes the Java in covey_try if none is found yet, and it is new enough and for x86-64.
:take_java
if defined covey_jvm exit /b
if not exist "%covey_try%\bin\java.exe" exit /b
if not exist "%covey_try%\release" exit /b
set "covey_version=0"
set "covey_arch=x86_64"
for /f "usebackq tokens=1,2 delims==" %%a in ("%covey_try%\release") do (
  if "%%a"=="JAVA_VERSION" set covey_version=%%b
  if "%%a"=="OS_ARCH" set covey_arch=%%b
)
set "covey_version=%covey_version:"=%"
set "covey_arch=%covey_arch:"=%"
if not "%covey_arch%"=="x86_64" if not "%covey_arch%"=="amd64" exit /b
for /f "delims=.-+" %%m in ("%covey_version%") do if %%m GEQ 17 set "covey_jvm=%covey_try%"
exit /b

rem An archive fits one Java, and one copy of Covey in one place.
:find_archive
set "covey_folder=%LOCALAPPDATA%\Covey"
if defined COVEY_CACHE set "covey_folder=%COVEY_CACHE%"
for %%m in ("%covey_jvm%\lib\modules") do set "covey_key=%covey_version%-%%~zm"
for %%c in ("%covey_home%covey.jar") do set "covey_key=%covey_key%-%%~tc-%covey_home:~-80%"
set "covey_key=%covey_key:\=-%"
set "covey_key=%covey_key:/=%"
set "covey_key=%covey_key::=%"
if not exist "%covey_folder%\classes" mkdir "%covey_folder%\classes" 2>nul
if exist "%covey_folder%\classes" set "covey_archive=%covey_folder%\classes\%covey_key%.jsa"
exit /b

:use_archive
if exist "%covey_archive%" set covey_sharing="-XX:SharedArchiveFile=%covey_archive%"
if defined covey_sharing exit /b
if exist "%covey_archive%.failed" exit /b
start "Covey" /low "%covey_jvm%\bin\javaw.exe" -cp "%covey_home%covey.jar" org.covey.cli.ClassArchive "%covey_archive%"
exit /b
