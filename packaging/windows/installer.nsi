; Installs for one user, so it needs no administrator. make_packages.py defines VERSION, PACKAGE and SAMPLE_TIME_HIGH.
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include WordFunc.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Stateyard"
!define /ifndef HKEY_CURRENT_USER 0x80000001
!define ANY_TYPE_AS_STORED 0x1000FFFF
!define EDITOR "$INSTDIR\bin\stateyard-editor.exe"

Name "Stateyard ${VERSION}"
BrandingText " "
InstallDir "$LOCALAPPDATA\Programs\Stateyard"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName Stateyard
VIAddVersionKey FileDescription "Stateyard installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "MIT licence"

!define MUI_ICON "../../app/desktop/stateyard.ico"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_COMPONENTSPAGE_NODESC
!define MUI_FINISHPAGE_RUN "${EDITOR}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Stateyard will be removed from this folder. Your own files and your settings stay."
!insertmacro MUI_PAGE_COMPONENTS
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows cannot replace or remove a program or a library while it is in use.
!macro StopIfInUse FOLDER PATTERN
    FindFirst $4 $5 "${FOLDER}\bin\${PATTERN}"
    ${DoWhile} $5 != ""
        ClearErrors
        FileOpen $6 "${FOLDER}\bin\$5" a
        ${If} ${Errors}
            MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "${FOLDER}\bin\$5 cannot be changed. \
                If a program is using it, save your work and close that program." /SD IDCANCEL IDRETRY +2
            Abort "$5 is in use, so nothing was changed."
        ${Else}
            FileClose $6
            FindNext $4 $5
        ${EndIf}
    ${Loop}
    FindClose $4
!macroend

!macro StopIfRunning FOLDER
    !insertmacro StopIfInUse "${FOLDER}" *.exe
    !insertmacro StopIfInUse "${FOLDER}" *.dll
!macroend

; Each sample is installed with the same old date, so a later one means that the user has changed it.
!macro DeleteUnlessChanged FILE
    GetFileTime "${FILE}" $0 $1
    ${If} $0 = ${SAMPLE_TIME_HIGH}
        Delete "${FILE}"
    ${EndIf}
!macroend

!macro WritePath VALUE
    WriteRegExpandStr HKCU Environment Path "${VALUE}"
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 STR:Environment /TIMEOUT=2000
!macroend

Function .onInit
    ; An older Windows cannot give a program its arguments as UTF-8.
    ${IfNot} ${AtLeastBuild} 18362
        MessageBox MB_ICONSTOP "Stateyard needs Windows 10, version 1903, or later." /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Section "The editor, the command line and the libraries"
    SectionIn RO
    !insertmacro StopIfRunning $INSTDIR
    ; An earlier version would otherwise leave files behind or, in another folder, stay first on the PATH.
    ReadRegStr $0 HKCU "${UNINSTALL_KEY}" InstallLocation
    ${If} $0 != ""
        !insertmacro StopIfRunning $0
        ExecWait '"$0\uninstall.exe" /S _?=$0'
        Delete "$0\uninstall.exe"
        RMDir $0
    ${EndIf}

    SetOutPath $INSTDIR
    File /r /x samples "${PACKAGE}/*"
    SetOutPath $INSTDIR\share\stateyard\samples
    SetOverwrite ifnewer
    File /r "${PACKAGE}/share/stateyard/samples/*"
    SetOverwrite on
    WriteUninstaller "$INSTDIR\uninstall.exe"
    SetOutPath $DOCUMENTS
    CreateShortcut "$SMPROGRAMS\Stateyard.lnk" "${EDITOR}"

    ; Windows looks only at the last ending of a name, so the editor is offered for .json but does not take it over.
    WriteRegStr HKCU "Software\Classes\Stateyard.Machine" "" "Stateyard machine"
    WriteRegStr HKCU "Software\Classes\Stateyard.Machine\shell\open\command" "" '"${EDITOR}" "%1"'
    WriteRegStr HKCU "Software\Classes\.json\OpenWithProgids" Stateyard.Machine ""

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName Stateyard
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${EDITOR}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section "Add to PATH, for Godot, Unity and terminals"
    ; NSIS reads a long text as empty, so the size comes from Windows.
    System::Call 'advapi32::RegGetValueW(p ${HKEY_CURRENT_USER}, w "Environment", w "Path", \
        i ${ANY_TYPE_AS_STORED}, p 0, p 0, *i 0 r2)'
    StrLen $3 ";$INSTDIR\bin;"
    IntOp $2 $2 / 2
    IntOp $3 $3 + $2
    ${If} $3 >= ${NSIS_MAX_STRLEN}
        MessageBox MB_ICONINFORMATION "Your PATH is too long for this installer to change. \
            Add $INSTDIR\bin to it in the settings of Windows." /SD IDOK
    ${Else}
        ReadRegStr $1 HKCU Environment Path
        ${WordAdd} $1 ";" "+$INSTDIR\bin" $1
        !insertmacro WritePath $1
    ${EndIf}
SectionEnd

Section Uninstall
    !insertmacro StopIfRunning $INSTDIR
    !include "${PACKAGE}/../removals.nsh"
    Delete "$INSTDIR\uninstall.exe"
    RMDir $INSTDIR
    Delete "$SMPROGRAMS\Stateyard.lnk"
    DeleteRegKey HKCU "Software\Classes\Stateyard.Machine"
    DeleteRegValue HKCU "Software\Classes\.json\OpenWithProgids" Stateyard.Machine
    DeleteRegKey HKCU "${UNINSTALL_KEY}"

    ReadRegStr $1 HKCU Environment Path
    ${WordAdd} $1 ";" "-$INSTDIR\bin" $2
    ${If} $2 != $1
        !insertmacro WritePath $2
    ${EndIf}
SectionEnd
