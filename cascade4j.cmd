@echo off
rem The command line, run from this checkout. It builds on first use, and again after a source changes.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
set "BUILT=%~dp0target\launch\cli-stock-openblas"
"%JAVA%" -XX:TieredStopAtLevel=1 "%~dp0bin\Build.java" "%~dp0." modules/cli "%BUILT%" -recent-openblas <nul
if errorlevel 1 exit /b 1
"%JAVA%" "@%~dp0bin\jvm.options" %JAVA_OPTS% "@%BUILT%\arguments" org.cascade4j.cli.internal.Main %*
exit /b %ERRORLEVEL%
