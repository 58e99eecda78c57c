// Scorelens is a terminal explorer for classifier scores.
package main

import (
	"os"

	"scorelens/ui/cli"
	"scorelens/ui/quietstart"
	"scorelens/ui/shutdown"
)

func main() {
	shutdown.OnSignal()
	quietstart.Restore()
	cli.DelayFirstCollection()
	shutdown.Exit(cli.Run(os.Args[1:], cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}), "")
}
