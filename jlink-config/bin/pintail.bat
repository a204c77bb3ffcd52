@echo off
setlocal
set "LIB_DIR=%~dp0"
if not exist "%LIB_DIR%pintail.jar" set "LIB_DIR=%~dp0..\lib\"
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
if exist "%~dp0..\runtime\bin\java.exe" set "JAVA=%~dp0..\runtime\bin\java"
set "SHARING=-Xshare:auto"
if exist "%LIB_DIR%run.jsa" set "SHARING=-XX:SharedArchiveFile=%LIB_DIR%run.jsa"
"%JAVA%" "@%LIB_DIR%jvm.options" "%SHARING%" -Xlog:disable %PINTAIL_JAVA_OPTS% -jar "%LIB_DIR%pintail.jar" %*
exit /b %ERRORLEVEL%
