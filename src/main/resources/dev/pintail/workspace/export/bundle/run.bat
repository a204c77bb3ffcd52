@echo off
rem Runs the project on Windows, from any folder. It takes the flags of 'pintail run', and gives its exit codes.
setlocal DisableDelayedExpansion
set /p HELD=<"%~dp0lib\platform"
if exist "%~dp0lib\libduckdb_java.so_windows_amd64" goto run
if "%HELD:~0,3%"=="all" goto run
echo error: This bundle lacks DuckDB's library for Windows. On any machine with Maven and sh, run 'sh lib/native-libraries fetch' in its folder. 1>&2
exit /b 2
:run
rem The project's name is in UTF-8. Its line is read whole before the code page is put back.
for /f "tokens=2 delims=:." %%p in ('chcp ^<nul') do set "CODE_PAGE=%%p"
chcp 65001 <nul >nul
chcp %CODE_PAGE% <nul >nul & "%~dp0lib\pintail.bat" run "%~dp0{{project}}" %*
