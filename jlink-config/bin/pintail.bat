@echo off
setlocal
set "LIB_DIR=%~dp0"
if not exist "%LIB_DIR%pintail.jar" set "LIB_DIR=%~dp0..\lib\"
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
if exist "%~dp0..\runtime\bin\java.exe" set "JAVA=%~dp0..\runtime\bin\java"
set "SHARING=-Xshare:auto"
if exist "%LIB_DIR%run.jsa" set "SHARING=-XX:SharedArchiveFile=%LIB_DIR%run.jsa"
rem Pintail prints UTF-8. Unless it reads from nul, chcp would use up the input.
for /f "tokens=2 delims=:." %%p in ('chcp ^<nul') do set "CODE_PAGE=%%p"
chcp 65001 <nul >nul
"%JAVA%" "@%LIB_DIR%jvm.options" "%SHARING%" -Xlog:disable %PINTAIL_JAVA_OPTS% -jar "%LIB_DIR%pintail.jar" %*
set "CODE=%ERRORLEVEL%"
chcp %CODE_PAGE% <nul >nul
exit /b %CODE%
