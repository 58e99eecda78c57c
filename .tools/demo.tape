Output docs/demo.gif

Set FontFamily "DejaVu Sans Mono"
Set FontSize 16
Set Width 860
Set Height 540
Set Padding 14
Set Framerate 12
Set Theme { "background": "#171717", "foreground": "#dddddd" }

Hide
Type "scorelens --sample twenty --theme dark"
Enter
Sleep 1s
Show
Sleep 2s
Right@350ms 8
Sleep 600ms
Down@650ms 6
Sleep 1.5s
Type "2"
Sleep 1.5s
Type "g"
Sleep 700ms
Type@900ms "JJJ"
Sleep 2s
Hide
Type "q"
Sleep 300ms
Type "clear; scorelens --sample fraud --theme dark"
Enter
Sleep 1s
Show
Left@70ms 45
Sleep 800ms
Type "b"
Sleep 2s
Enter
Sleep 1s
Type "3"
Sleep 2.5s
Type "4"
Sleep 1.5s
Down
Right@70ms 25
Sleep 1.5s
