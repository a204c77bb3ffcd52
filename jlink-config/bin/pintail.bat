@echo off
setlocal
set "LIB_DIR=%~dp0..\lib"
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" "@%LIB_DIR%\jvm.options" "-XX:SharedArchiveFile=%LIB_DIR%\pintail.jsa" -Xlog:disable %PINTAIL_JAVA_OPTS% -jar "%LIB_DIR%\pintail.jar" %*
exit /b %ERRORLEVEL%
