#ifndef __cplusplus
#define bool _Bool
#define true 1 //= True
#define false 0 //= False
#endif
