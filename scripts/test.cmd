@echo off
rem Runs the tests. Arguments go to pytest.
setlocal
cd /d "%~dp0.."
call scripts\setup.cmd dev
if not "%errorlevel%"=="0" exit /b %errorlevel%
rem The tests read and write their own files as UTF-8, without saying so each time.
set PYTHONUTF8=1
.venv\Scripts\python.exe -m pytest %*
exit /b %errorlevel%
