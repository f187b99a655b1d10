BEGIN_C
PURE int tolower(int character); //= {0}.lower()
PURE int toupper(int character); //= {0}.upper()
PURE int isalnum(int character); //= {0}.isalnum()
PURE int isalpha(int character); //= {0}.isalpha()
PURE int isdigit(int character); //= {0}.isdigit()
PURE int islower(int character); //= {0}.islower()
PURE int isupper(int character); //= {0}.isupper()
PURE int isspace(int character); //= {0}.isspace()
PURE int ispunct(int character); //= "!" <= {0} <= "~" and not {0}.isalnum()
PURE int isxdigit(int code); //= chr({0}) in "0123456789abcdefABCDEF"
PURE int isprint(int code); //= 32 <= {0} < 127
PURE int iscntrl(int code); //= {0} in (*range(32), 127)
PURE int isascii(int code); //= 0 <= {0} < 128
END_C
