@echo off
rem Finds uv, or offers to fetch it, and hands over to launch.py.
setlocal
title Newmarket Companion
set "UV_INSTALL_DIR=%USERPROFILE%\.local\bin"
set "UV_NO_MODIFY_PATH=1"
set "PATH=%PATH%;%UV_INSTALL_DIR%"
rem The Microsoft Store's Python would keep the games in a private folder of its own.
if not defined UV_PYTHON_PREFERENCE set "UV_PYTHON_PREFERENCE=only-managed"

set "TROUBLE=Unpack the ZIP first: right-click it, choose Extract All, and open this file from there."
if not exist "%~dp0launch.py" goto give_up
for %%u in (uv.exe) do if not "%%~$PATH:u"=="" goto launch

echo Newmarket Companion needs uv, a free program from astral.sh that fetches Python.
set "ANSWER=n"
set /p "ANSWER=Install it for this user? Type y or n, then press Enter: "
set "TROUBLE=Nothing was installed, so the app cannot start."
if /i not "%ANSWER:~0,1%"=="y" goto give_up
powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/install.ps1 | iex"
set "TROUBLE=uv could not be fetched. Connect to the internet and try again."
if not exist "%UV_INSTALL_DIR%\uv.exe" goto give_up

:launch
set "TROUBLE=Newmarket Companion stopped, for the reason above. If this is its first start, connect to the internet."
uv run --no-project --python ">=3.11" python -S "%~dp0launch.py" %*
if %errorlevel%==0 exit /b 0

:give_up
echo.
echo %TROUBLE%
pause
exit /b 1
