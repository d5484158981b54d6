# Lets Wine run what is built against /opt/windows. Sourced on Debian 13.

dll_folders=(/opt/windows/bin /usr/x86_64-w64-mingw32ucrt/lib "$(dirname "$(x86_64-w64-mingw32ucrt-g++ -print-libgcc-file-name)")")

# The server stays, since each start of it takes seconds. It ends with the command that build-aux/debian13.sh runs.
start_wine() {
    WINEPATH=$(IFS=';' && echo "${dll_folders[*]}")
    export WINEPATH WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='
    mkdir -p ~/.wine
    wineserver --persistent || true
    wineboot &>/dev/null
    # Whichever program first needed the desktop would share its pipes with it, and so never seem to end.
    wine explorer /desktop &>/dev/null &
}
