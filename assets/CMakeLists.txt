# The program finds these beside itself: in share/mipwright of the build folder, or of the installed prefix.
set(share ${PROJECT_BINARY_DIR}/share/mipwright)
set(installed_share share/mipwright)

file(MAKE_DIRECTORY ${share}/fonts)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/sample ${share}/sample SYMBOLIC)
file(COPY_FILE ${TEXT_FONT} ${share}/fonts/text.otf ONLY_IF_DIFFERENT)
file(COPY_FILE ${HEADING_FONT} ${share}/fonts/heading.otf ONLY_IF_DIFFERENT)
file(COPY_FILE ${ICON_FONT} ${share}/fonts/icons.ttf ONLY_IF_DIFFERENT)

install(DIRECTORY sample templates ${share}/fonts DESTINATION ${installed_share})

install(FILES desktop/mipwright.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES desktop/mipwright.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES desktop/mipwright.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES desktop/mipwright.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
