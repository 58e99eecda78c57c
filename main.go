// Scorelens is a terminal explorer for classifier scores.
package main

import (
	"os"

	"scorelens/model/memory"
	"scorelens/ui/cli"
	"scorelens/ui/quietstart"
	"scorelens/ui/shutdown"
)

func main() {
	quietstart.Restore()
	memory.SaveAddressSpace()
	shutdown.OnSignal()
	cli.GuardMemory()
	cli.DelayFirstCollection()
	shutdown.Exit(cli.Run(os.Args[1:], cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}), "")
}
