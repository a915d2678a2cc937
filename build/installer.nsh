!define CLASSES "Software\Classes"
!define OPEN_COMMAND '"$INSTDIR\${APP_EXECUTABLE_FILENAME}" -- "%1"'

!macro ForEachExtension ACTION
  !insertmacro ${ACTION} whl
  !insertmacro ${ACTION} egg
  !insertmacro ${ACTION} tgz
  !insertmacro ${ACTION} crate
  !insertmacro ${ACTION} gem
  !insertmacro ${ACTION} jar
  !insertmacro ${ACTION} nupkg
  !insertmacro ${ACTION} conda
  !insertmacro ${ACTION} vsix
!macroend

!macro OfferFor EXTENSION
  WriteRegStr SHELL_CONTEXT "${CLASSES}\.${EXTENSION}\OpenWithProgids" "Tare.Package" ""
!macroend

!macro WithdrawFor EXTENSION
  DeleteRegValue SHELL_CONTEXT "${CLASSES}\.${EXTENSION}\OpenWithProgids" "Tare.Package"
!macroend

!macro customInstall
  WriteRegStr SHELL_CONTEXT "${CLASSES}\Tare.Package" "" "Package archive"
  WriteRegStr SHELL_CONTEXT "${CLASSES}\Tare.Package\shell\open\command" "" '${OPEN_COMMAND}'
  !insertmacro ForEachExtension OfferFor

  WriteRegStr SHELL_CONTEXT "${CLASSES}\tare" "" "URL:Tare comparison"
  WriteRegStr SHELL_CONTEXT "${CLASSES}\tare" "URL Protocol" ""
  WriteRegStr SHELL_CONTEXT "${CLASSES}\tare\shell\open\command" "" '${OPEN_COMMAND}'
!macroend

!macro customUnInstall
  !insertmacro ForEachExtension WithdrawFor
  DeleteRegKey SHELL_CONTEXT "${CLASSES}\Tare.Package"
  DeleteRegKey SHELL_CONTEXT "${CLASSES}\tare"
!macroend
