@echo off
rem Finds uv, or offers to fetch it, and hands over to launch.py.
setlocal
title Newmarket Companion
set "UV_INSTALL_DIR=%USERPROFILE%\.local\bin"
set "UV_NO_MODIFY_PATH=1"
set "PATH=%PATH%;%UV_INSTALL_DIR%"
rem The Microsoft Store's Python would keep the games in a private folder of its own.
if not defined UV_PYTHON_PREFERENCE set "UV_PYTHON_PREFERENCE=only-managed"
rem Python's default folder may be inside OneDrive, where installing it can fail.
if not defined UV_PYTHON_INSTALL_DIR set "UV_PYTHON_INSTALL_DIR=%LOCALAPPDATA%\uv\python"
rem Trust what Windows trusts, such as an antivirus that inspects https. Older uvs read the second.
set "UV_SYSTEM_CERTS=1"
set "UV_NATIVE_TLS=1"
set "OFFLINE=The first start needs the internet. If the lines above speak of a certificate or of trust, check this computer's date and time, or try on another network."

set "TROUBLE=Unpack the ZIP first: right-click it, choose Extract All, and open this file from there."
if not exist "%~dp0launch.py" goto give_up
for %%u in (uv.exe) do if not "%%~$PATH:u"=="" goto launch

echo Newmarket Companion needs uv, a free program from astral.sh that fetches Python.
set "ANSWER=n"
set /p "ANSWER=Install it for this user? Type y or n, then press Enter: "
set "TROUBLE=Nothing was installed, so the app cannot start."
if /i not "%ANSWER:~0,1%"=="y" goto give_up
for /f "usebackq tokens=1,2 delims==" %%a in ("%~dp0tested-versions.txt") do if "%%a"=="uv" set "TESTED_UV=%%b"
rem PowerShell 7 passes on a list of its own modules, which Windows PowerShell cannot load.
set "PSModulePath="
powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/%TESTED_UV%/install.ps1 | iex"
set "TROUBLE=uv could not be fetched. %OFFLINE%"
if not exist "%UV_INSTALL_DIR%\uv.exe" goto give_up

:launch
uv run --no-project --python ">=3.11,<3.15" python -S "%~dp0launch.py" %*
set "STATUS=%errorlevel%"
if %STATUS%==0 exit /b 0
rem The app gives its own advice and exits with 1. uv itself fails with 2.
set "TROUBLE=Newmarket Companion stopped, for the reason above."
if %STATUS%==2 set "TROUBLE=Python could not be fetched. %OFFLINE%"

:give_up
echo.
echo %TROUBLE%
pause
exit /b 1
