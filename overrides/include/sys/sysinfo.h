#ifndef _SYS_SYSINFO_H
#define _SYS_SYSINFO_H

#include <cxgo.h>

int get_nprocs(void) __go("csys.ProcessorCount");
int get_nprocs_conf(void) __go("csys.ProcessorCount");
long get_phys_pages(void) __go("csys.PhysicalPages");

#endif
