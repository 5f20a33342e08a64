module cxgo-rs/runtime-go

go 1.24
