@echo off
rem The command line, run from an unpacked archive.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
if not defined BACKEND_PRIORITY_GPU set "BACKEND_PRIORITY_GPU=-1"
"%JAVA%" "@%~dp0jvm.options" %JAVA_OPTS% -cp "%~dp0..\lib\*;%~dp0..\lib\stock-openblas\*" org.cascade4j.cli.internal.Main %*
exit /b %ERRORLEVEL%
