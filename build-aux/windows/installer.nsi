; Installs the folder ${NAME} for one user, who need not be an administrator. package.sh runs it.
Target amd64-unicode
Name Mipsmith
OutFile "${NAME}-setup.exe"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
InstallDir "$LOCALAPPDATA\Programs\Mipsmith"

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Mipsmith"
!define CLASSES "Software\Classes"
!define PROGRAM "$INSTDIR\bin\mipsmith.exe"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

!include MUI2.nsh
!include Integration.nsh
!define MUI_ICON "../data/windows/mipsmith.ico"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE German
LangString running ${LANG_ENGLISH} "Mipsmith is still running. Close it, and try again."
LangString running ${LANG_GERMAN} "Mipsmith läuft noch. Schließen Sie es und versuchen Sie es erneut."

; A library that is in use cannot be written.
!macro STOP_IF_RUNNING FOLDER
    ${If} ${FileExists} "${FOLDER}\bin\libglib-2.0-0.dll"
        ClearErrors
        FileOpen $1 "${FOLDER}\bin\libglib-2.0-0.dll" a
        ${If} ${Errors}
            MessageBox MB_ICONSTOP $(running) /SD IDOK
            Abort
        ${EndIf}
        FileClose $1
    ${EndIf}
!macroend

!macro EACH_ENDING ACTION
    !insertmacro ${ACTION} astc
    !insertmacro ${ACTION} dds
    !insertmacro ${ACTION} ktx
    !insertmacro ${ACTION} ktx2
    !insertmacro ${ACTION} pkm
!macroend

; This adds to "Open with", and leaves the user's default as it is.
!macro OFFER ENDING
    WriteRegStr HKCU "${CLASSES}\.${ENDING}\OpenWithProgids" Mipsmith.Texture ""
!macroend

!macro WITHDRAW ENDING
    DeleteRegValue HKCU "${CLASSES}\.${ENDING}\OpenWithProgids" Mipsmith.Texture
    DeleteRegKey /ifempty HKCU "${CLASSES}\.${ENDING}\OpenWithProgids"
    DeleteRegKey /ifempty HKCU "${CLASSES}\.${ENDING}"
!macroend

Section
    ; An earlier release goes first, or files that this one lacks would stay for good.
    ReadRegStr $0 HKCU "${UNINSTALL_KEY}" InstallLocation
    ${If} $0 != ""
        !insertmacro STOP_IF_RUNNING $0
        ExecWait '"$0\uninstall.exe" /S _?=$0'
        Delete "$0\uninstall.exe"
        RMDir $0
    ${EndIf}
    SetOutPath $INSTDIR
    File /r "${NAME}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    SetOutPath $DOCUMENTS
    CreateShortcut "$SMPROGRAMS\Mipsmith.lnk" "${PROGRAM}"

    WriteRegStr HKCU "${CLASSES}\Mipsmith.Texture\DefaultIcon" "" "${PROGRAM}"
    WriteRegStr HKCU "${CLASSES}\Mipsmith.Texture\shell\open\command" "" '"${PROGRAM}" "%1"'
    !insertmacro EACH_ENDING OFFER
    ${NotifyShell_AssocChanged}

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName Mipsmith
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${PROGRAM}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro STOP_IF_RUNNING $INSTDIR
    Delete "$SMPROGRAMS\Mipsmith.lnk"
    !insertmacro EACH_ENDING WITHDRAW
    DeleteRegKey HKCU "${CLASSES}\Mipsmith.Texture"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
    ${NotifyShell_AssocChanged}

    !include removals.nsh
    Delete "$INSTDIR\uninstall.exe"
    RMDir $INSTDIR
SectionEnd
