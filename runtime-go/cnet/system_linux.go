package cnet

func hostFamily(family int32) uintptr { return uintptr(family) }

func hostFlags(flags int32) uintptr { return uintptr(flags | flagNoSignal) }

func hostOption(level, name int32) (hostLevel, hostName uintptr, known bool) {
	return uintptr(level), uintptr(name), true
}

func (a *hostAddress) toHost()   {}
func (a *hostAddress) fromHost() {}
