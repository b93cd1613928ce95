@echo off
rem Makes or repairs .venv and installs the casino into it, unless that is already done.
rem Usage: scripts\setup [EXTRAS]
setlocal
set "PROBE=import sys; sys.exit(sys.version_info < (3, 11))"

set "PYTHON=py -3"
call %PYTHON% -c "%PROBE%" >nul 2>&1
if "%errorlevel%"=="0" goto install
set "PYTHON=python"
call %PYTHON% -c "%PROBE%" >nul 2>&1
if "%errorlevel%"=="0" goto install
echo The casino needs Python 3.11 or later. Install it from https://www.python.org/downloads/ 1>&2
exit /b 1

:install
call %PYTHON% "%~dp0install.py" "%*"
exit /b %errorlevel%
