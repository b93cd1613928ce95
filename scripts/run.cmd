@echo off
rem Starts the casino. Arguments go to `casino serve`.
setlocal
set "HERE=%~dp0"
call "%HERE%setup.cmd"
if not "%errorlevel%"=="0" exit /b %errorlevel%
"%HERE%..\.venv\Scripts\python.exe" -P -m casino serve %*
exit /b %errorlevel%
