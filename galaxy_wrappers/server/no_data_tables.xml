<tables/>
