#ifndef _SYS_SYSINFO_H
#define _SYS_SYSINFO_H

#include <cxgo.h>
#include <features.h>

#define SI_LOAD_SHIFT 16

struct __go_type("clinux.SystemStatus") sysinfo {
    long uptime;
    unsigned long loads[3], totalram, freeram, sharedram, bufferram, totalswap, freeswap;
    unsigned short procs;
    unsigned long totalhigh, freehigh;
    unsigned int mem_unit;
};

int sysinfo(struct sysinfo *status) __go("clinux.Sysinfo");
int get_nprocs(void) __go("csys.ProcessorCount");
int get_nprocs_conf(void) __go("csys.ProcessorCount");
long get_phys_pages(void) __go("csys.PhysicalPages");

#endif
