Output docs/demo.gif

Set FontFamily "DejaVu Sans Mono"
Set FontSize 15
Set Width 1000
Set Height 620
Set Padding 14
Set Framerate 12
Set Theme { "background": "#171717", "foreground": "#dddddd" }

Hide
Type "scorelens --sample twenty --theme dark"
Enter
Sleep 2s
Show
Sleep 2s
Right@400ms 7
Sleep 600ms
Down@600ms 5
Sleep 1.5s
Type "2"
Sleep 2s
Hide
Type "q"
Sleep 500ms
Type "clear; scorelens --sample churn --theme dark"
Enter
Sleep 2s
Show
Left@70ms 35
Sleep 600ms
Type "b"
Sleep 2s
Enter
Sleep 1s
Type "3"
Sleep 2.5s
Type "6"
Sleep 3s
Down
Sleep 2s
Down
Sleep 2s
Hide
Type "q"
Sleep 500ms
Type "clear; scorelens --sample two-models --theme dark"
Enter
Sleep 2s
Type "6"
Sleep 1s
Show
Sleep 3s
Hide
Type "q"
Sleep 500ms
Type "clear; scorelens practice --seed 5 --level ap --theme dark"
Enter
Sleep 2s
Show
Sleep 1s
Type@150ms "1/4"
Enter
Sleep 1s
Type@150ms "2/8"
Enter
Sleep 2.5s
Type@150ms "2/5"
Enter
Sleep 2s
