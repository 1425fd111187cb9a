package client

// LimitReplies lowers the bound on a reply's size.
func (c *Client) LimitReplies(bytes int64) { c.maxReply = bytes }
