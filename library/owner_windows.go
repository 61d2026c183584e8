package library

import (
	"fmt"

	"golang.org/x/sys/windows"
)

// ownedPrivately fails unless a folder is this user's, as makePrivate leaves it.
func ownedPrivately(folder string) error {
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return err
	}
	security, err := windows.GetNamedSecurityInfo(folder, windows.SE_FILE_OBJECT, windows.OWNER_SECURITY_INFORMATION)
	if err != nil {
		return err
	}
	if owner, _, err := security.Owner(); err != nil || owner == nil || !owner.Equals(user.User.Sid) {
		return fmt.Errorf("%s is not private to this user", folder)
	}
	return nil
}

// makePrivate gives a folder to this user, and closes it and all that is made in it to others.
func makePrivate(folder string) error {
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return err
	}
	security, err := windows.SecurityDescriptorFromString("D:P(A;OICI;FA;;;" + user.User.Sid.String() + ")")
	if err != nil {
		return err
	}
	access, _, err := security.DACL()
	if err != nil {
		return err
	}
	const parts = windows.OWNER_SECURITY_INFORMATION | windows.DACL_SECURITY_INFORMATION | windows.PROTECTED_DACL_SECURITY_INFORMATION
	return windows.SetNamedSecurityInfo(folder, windows.SE_FILE_OBJECT, parts, user.User.Sid, nil, access, nil)
}
